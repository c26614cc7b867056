// The game ignores a zlib stream's Adler-32, so a chunk without a right one is read, with a remark.
import type { AdlerRemark } from "../../jobs/batches.ts";
import type { Work } from "../../jobs/work.ts";
import type { GameFile } from "./archive.ts";

export interface Remark {
  file: GameFile;
  remark: AdlerRemark;
}

/** Tells whoever listens, if the remark is a warning. */
export function warnOfChecksum(work: Work, file: GameFile, remark: AdlerRemark | undefined): void {
  if (!remark?.isWarning) return;
  const place = [file.archive?.name, file.path].filter(Boolean).join(": ");
  work.onChecksumWarning?.(
    `${place}: ${remark.message}. The game reads it anyway, but it may be damaged.`,
    file,
  );
}
