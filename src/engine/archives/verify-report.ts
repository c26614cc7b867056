import { HpiError } from "../../bytes/error.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import { verifyFiles } from "../../formats/hapi/verify.ts";
import type { Work } from "../../jobs/work.ts";
import { sortedBy } from "../../layering/sort-order.ts";
import { LOOSE_NAME } from "../../layering/source.ts";
import { Workspace } from "../workspace.ts";

/** For an archive that is damaged as a whole, `path` is its own name. */
export interface DamageReport {
  path: string;
  source: string;
  message: string;
}

export interface VerifyReport {
  files: number;
  damaged: DamageReport[];
  remarks: DamageReport[];
}

/** Hidden copies and skipped archives too: a rename can bring any of them into play. `unreadable` are subfolders that could not be listed. */
export async function verifyReport(
  { openedSources, loneArchive }: Workspace,
  { unreadable = [] }: { unreadable?: readonly HpiError[] },
  work: Work,
): Promise<VerifyReport> {
  const sources = sortedBy(openedSources, ({ name }) => name);
  const files = sources.flatMap((source) => source.files);
  const { damaged, remarks } = await verifyFiles(files, work);
  const reportOn = ({ path, archive }: GameFile, message: string): DamageReport => ({
    path,
    source: archive?.name ?? LOOSE_NAME,
    message,
  });
  return {
    files: files.length,
    damaged: [
      ...sources.flatMap(({ name, inspection: { error } = {} }) =>
        error && (loneArchive || error.code !== "saved-game")
          ? { path: name, source: name, message: error.reason }
          : [],
      ),
      ...unreadable.map(({ path = "", reason }) => ({ path, source: LOOSE_NAME, message: reason })),
      ...damaged.map(({ file, error }) => reportOn(file, error.reason)),
    ],
    remarks: remarks.map(({ file, remark }) => reportOn(file, remark)),
  };
}
