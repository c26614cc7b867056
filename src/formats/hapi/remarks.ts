// The game ignores a zlib stream's Adler-32, so a chunk without a right one is read, with a remark.
import type { GameFile } from "./archive.ts";

/** Widely used map packs have none, so this says nothing against the bytes. */
export const NO_ADLER = "the zlib data has no Adler-32";

export interface Remark {
  file: GameFile;
  remark: string;
}

/** Whether the bytes may not be those that were packed. */
export function isChecksumWarning(remark: string | undefined): remark is string {
  return remark !== undefined && remark !== NO_ADLER;
}

function describeChecksumWarning({ file, remark }: Remark): string {
  const place = [file.archive?.name, file.path].filter(Boolean).join(": ");
  return `${place}: ${remark}. The game reads it all the same, but it may be damaged.`;
}

/** Calls `report` once for each file, however many of its chunks have one. */
export function oncePerFile(report: (message: string) => void): (checksumWarning: Remark) => void {
  const seen = new Set<GameFile>();
  return (checksumWarning) => {
    if (!seen.has(checksumWarning.file)) report(describeChecksumWarning(checksumWarning));
    seen.add(checksumWarning.file);
  };
}
