// The game ignores a zlib stream's Adler-32, so a chunk without a right one is read, with a remark.
import type { Work } from "../../jobs/work.ts";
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

/** Tells whoever listens, if the remark is a warning. */
export function warnOfChecksum(work: Work, file: GameFile, remark: string | undefined): void {
  if (!isChecksumWarning(remark)) return;
  const place = [file.archive?.name, file.path].filter(Boolean).join(": ");
  work.onChecksumWarning?.(`${place}: ${remark}. The game reads it anyway, but it may be damaged.`, file);
}
