import { HpiError } from "../../bytes/error.ts";
import type { AdlerRemark } from "../../jobs/batches.ts";
import { cacheStore } from "../../jobs/result-cache.ts";
import type { Work } from "../../jobs/work.ts";
import { countOf } from "../../wording/format.ts";
import type { GameFile } from "./archive.ts";
import { readPieces } from "./read-files.ts";
import type { Remark } from "./remarks.ts";
import { INLINE_WORK } from "./runner.ts";

export interface Damage {
  file: GameFile;
  error: HpiError;
}

export interface Verification {
  damaged: Damage[];
  /** Files that read well in spite of an oddity. */
  remarks: Remark[];
}

/** Unpacks every file and keeps nothing. */
export async function verifyFiles(
  files: readonly GameFile[],
  work: Work = INLINE_WORK,
): Promise<Verification> {
  const { damaged, remarks }: Verification = { damaged: [], remarks: [] };
  for await (const pieces of readPieces(files, work, { label: "Verifying", keepOutput: false })) {
    for (const { index, error, remark } of pieces) {
      const file = files[index];
      if (error) damaged.push({ file, error });
      else if (remark && remarks.at(-1)?.file !== file) remarks.push({ file, remark });
      else if (remark?.isWarning && !remarks.at(-1)?.remark.isWarning)
        remarks.splice(-1, 1, { file, remark });
    }
  }
  return { damaged, remarks };
}

/** Kept while a file is open, so that a change to the draft or the mount order does not unpack a game again. */
const verdictStore = cacheStore(() => new WeakMap<GameFile, { error?: HpiError; remark?: AdlerRemark }>());

/** The same, reading only the files that it has not been asked about before. */
export async function verifyOnce(files: readonly GameFile[], work: Work): Promise<Verification> {
  const verdicts = verdictStore(work);
  const unknown = files.filter((file) => !verdicts.has(file));
  const found = await verifyFiles(unknown, work);
  const sound = {};
  for (const file of unknown) verdicts.set(file, sound);
  for (const { file, ...verdict } of [...found.remarks, ...found.damaged]) verdicts.set(file, verdict);

  const { damaged, remarks }: Verification = { damaged: [], remarks: [] };
  for (const file of files) {
    const { error, remark } = verdicts.get(file) ?? {};
    if (error) damaged.push({ file, error });
    if (remark) remarks.push({ file, remark });
  }
  return { damaged, remarks };
}

/** Stops a job that must not save part of its files as if it were all of them. It names every one. */
export class DamagedFilesError extends HpiError {
  constructor(readonly damaged: Damage[]) {
    const { code, reason, source, path } = damaged[0].error;
    const others = damaged.length > 1 ? ` (and ${countOf(damaged.length - 1, "more damaged file")})` : "";
    super(code, reason + others, { source, path });
  }
}
