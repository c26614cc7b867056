// Unpacks every file of some sources, hidden copies too: a rename can bring any of them into play.
import { HpiError } from "../../bytes/error.ts";
import { groupBy, sumOf } from "../../collections/collections.ts";
import type { Remark } from "../../formats/hapi/remarks.ts";
import { verifyFiles, type Damage } from "../../formats/hapi/verify.ts";
import type { Work } from "../../jobs/work.ts";
import { filesOf } from "../../layering/merged-files.ts";
import { sortedBy } from "../../layering/sort-order.ts";
import { LOOSE_NAME, type Copy, type Source } from "../../layering/source.ts";
import { capList, viewOfCopy, type CappedList, type DamageView } from "../views.ts";
import { Workspace } from "../workspace.ts";

interface Verified {
  source: Source;
  /** Why it could not even be opened. A saved game holds no files, and has no fault. */
  fault?: string;
  damaged: Damage[];
  remarks: Remark[];
}

async function verifyEach(sources: readonly Source[], work: Work): Promise<Verified[]> {
  const { damaged, remarks } = await verifyFiles(
    sources.flatMap(({ files }) => files),
    work,
  );
  const [damageOf, remarksOf] = [groupBy(damaged, ({ file }) => file), groupBy(remarks, ({ file }) => file)];
  return sources.map((source) => {
    const { files, inspection: { error } = {} } = source;
    return {
      source,
      fault: error?.code === "saved-game" ? undefined : error?.reason,
      damaged: files.flatMap((file) => damageOf.get(file) ?? []),
      remarks: files.flatMap((file) => remarksOf.get(file) ?? []),
    };
  });
}

export interface SourceVerification extends Pick<Verified, "fault"> {
  id: string;
  /** How many of its files have a wrong Adler-32. */
  wrongChecksums: number;
  files: number;
  damaged: CappedList<DamageView>;
  /** Oddities that the game ignores, and how many files have each. */
  remarks: { remark: string; files: number }[];
}

/** For the app. */
export async function verifySources(
  workspace: Workspace,
  { ids }: { ids: string[] },
  work: Work,
): Promise<SourceVerification[]> {
  const verified = await verifyEach(
    ids.map((id) => workspace.source(id)),
    work,
  );
  return verified.map(({ source, fault, damaged, remarks }) => ({
    id: source.id,
    fault,
    wrongChecksums: remarks.filter(({ remark }) => remark.isWarning).length,
    files: source.files.length,
    damaged: capList(damaged, ({ file, error }) => ({
      copy: viewOfCopy(
        filesOf(source)
          .require(file.path)
          .copies.find((copy) => copy.file === file) as Copy,
      ),
      reason: error.reason,
    })),
    remarks: [...groupBy(remarks, ({ remark }) => remark.message)].map(([remark, all]) => ({
      remark,
      files: all.length,
    })),
  }));
}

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

/** What `verify --json` prints, and how many of the first `damaged` are whole archives. `unreadable` are subfolders that could not be listed. */
export async function verifyReport(
  { openedSources, loneArchive }: Workspace,
  { unreadable = [] }: { unreadable?: readonly HpiError[] },
  work: Work,
): Promise<{ report: VerifyReport; brokenArchives: number }> {
  const verified = await verifyEach(
    sortedBy(openedSources, ({ name }) => name),
    work,
  );
  const broken = verified.flatMap(({ source: { name }, fault = loneArchive?.inspection.error?.reason }) =>
    fault ? { path: name, source: name, message: fault } : [],
  );
  const report = {
    files: sumOf(openedSources, ({ files }) => files.length),
    damaged: [
      ...broken,
      ...unreadable.map(({ path = "", reason }) => ({ path, source: LOOSE_NAME, message: reason })),
      ...verified.flatMap(({ source, damaged }) =>
        damaged.map(({ file, error }) => ({ path: file.path, source: source.name, message: error.reason })),
      ),
    ],
    remarks: verified.flatMap(({ source, remarks }) =>
      remarks.map(({ file, remark }) => ({ path: file.path, source: source.name, message: remark.message })),
    ),
  };
  return { report, brokenArchives: broken.length };
}
