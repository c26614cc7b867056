import { groupBy, sumOf } from "../../collections/collections.ts";
import type { Archive, Method } from "../../formats/hapi/archive.ts";
import { comparePairs } from "../../formats/hapi/compare-files.ts";
import { isChecksumWarning } from "../../formats/hapi/remarks.ts";
import { verifyFiles } from "../../formats/hapi/verify.ts";
import type { Work } from "../../jobs/work.ts";
import { filesOf } from "../../layering/merged-files.ts";
import { confirmRefusal, verdictOn, type Refusal, type Verdict } from "../../layering/skip-reasons.ts";
import type { Copy, Source } from "../../layering/source.ts";
import { foldersAround } from "../../layering/tree-ids.ts";
import { readPackings } from "./packings.ts";
import {
  capList,
  viewOfCopy,
  viewsOfDamage,
  type CappedList,
  type CopyView,
  type DamageView,
} from "../views.ts";
import type { CopyRef, Workspace } from "../workspace.ts";

export interface ArchiveFacts {
  key: number;
  /** Of the archive's own file. */
  size: number;
  folders: number;
  packedSize: number;
  methods: { method: Method; files: number }[];
  twinFolders: string[];
}

export interface Rival {
  id: string;
  name: string;
  paths: number;
}

export interface SourceDetails {
  files: number;
  unpackedSize: number;
  /** These three are absent for the loose files. */
  version?: 1 | 2;
  hasTrailer?: boolean;
  verdict?: Verdict;
  /** Only for an archive whose directory could be read. */
  facts?: ArchiveFacts;
  overrides: Rival[];
  overriddenBy: Rival[];
}

export async function sourceDetails(
  workspace: Workspace,
  { id }: { id: string },
  work: Work,
): Promise<SourceDetails> {
  const source = workspace.source(id);
  const { inspection, files, name } = source;
  const score = workspace.game.files.tally.scores.get(source);
  const rivals = (counts?: Map<Source, number>): Rival[] =>
    workspace.game.files.sources
      .map((rival) => ({ id: rival.id, name: rival.name, paths: counts?.get(rival) ?? 0 }))
      .filter(({ paths }) => paths > 0)
      .sort((a, b) => b.paths - a.paths);
  return {
    files: files.length,
    unpackedSize: sumOf(files, (file) => file.size),
    version: inspection?.version,
    hasTrailer: inspection?.hasTrailer,
    verdict: inspection && verdictOn(name, inspection),
    facts: inspection?.archive && (await archiveFacts(inspection.archive, work)),
    overrides: rivals(score?.overrides),
    overriddenBy: rivals(score?.overriddenBy),
  };
}

export async function archiveFacts(archive: Archive, { job }: Work): Promise<ArchiveFacts> {
  const packings = await readPackings(archive, job);
  const paths = [
    ...archive.entries.map(({ path }) => path),
    ...archive.emptyFolders.map((names) => `${names.join("/")}/`),
  ];
  // Entries may share their data.
  const sizesByOffset = new Map(
    [...packings].filter(([{ size }]) => size > 0).map(([{ offset }, each]) => [offset, each.packedSize]),
  );
  return {
    key: archive.key,
    size: archive.source.size,
    folders: new Set(["", ...paths.flatMap(foldersAround)]).size - 1,
    packedSize: sumOf(sizesByOffset.values(), (size) => size),
    methods: [...groupBy(packings.values(), ({ method }) => method)].map(([method, all]) => ({
      method,
      files: all.length,
    })),
    twinFolders: archive.twinFolders,
  };
}

/** Why a source is skipped, once it is known whether a repair would work. */
export async function confirmedRefusal(
  workspace: Workspace,
  { id }: { id: string },
  work: Work,
): Promise<Refusal | undefined> {
  const skipped = workspace.game.skipped.find(({ source }) => source.id === id);
  if (!skipped) return undefined;
  const { source, ...refusal } = skipped;
  return confirmRefusal(refusal, source, work);
}

export interface SourceVerification {
  id: string;
  /** Why it could not even be opened. A saved game holds no files, and has no fault. */
  fault?: string;
  /** How many of its files have a wrong Adler-32. */
  wrongChecksums: number;
  files: number;
  damaged: CappedList<DamageView>;
  /** Oddities that the game ignores, and how many files have each. */
  remarks: { remark: string; files: number }[];
}

function allCopiesOf(source: Source): Copy[] {
  const own = filesOf(source);
  return own.inListingOrder([...own.byKey.values()].flatMap(({ copies }) => copies));
}

export async function verifySources(
  workspace: Workspace,
  { ids }: { ids: string[] },
  work: Work,
): Promise<SourceVerification[]> {
  const sources = ids.map((id) => workspace.source(id));
  const { damaged, remarks } = await verifyFiles(
    sources.flatMap((source) => source.files),
    work,
  );
  const damagedIn = groupBy(damaged, ({ file }) => file.archive);
  const remarksIn = groupBy(remarks, ({ file }) => file.archive);
  return sources.map((source) => {
    const { archive, error } = source.inspection ?? {};
    const [ownDamage, ownRemarks = []] = error ? [] : [damagedIn.get(archive), remarksIn.get(archive)];
    return {
      id: source.id,
      fault: error?.code === "saved-game" ? undefined : error?.reason,
      wrongChecksums: ownRemarks.filter(({ remark }) => isChecksumWarning(remark)).length,
      files: source.files.length,
      damaged: capList(ownDamage ? viewsOfDamage(ownDamage, allCopiesOf(source)) : [], (view) => view),
      remarks: [...groupBy(ownRemarks, ({ remark }) => remark)].map(([remark, all]) => ({
        remark,
        files: all.length,
      })),
    };
  });
}

export interface Difference {
  change: "added" | "removed" | "changed" | "unreadable";
  path: string;
  before?: CopyView;
  after?: CopyView;
}

export interface SourceComparison {
  differences: Difference[];
  identical: number;
}

/** What `after` has added, removed and changed since `before`. */
export async function compareSources(
  workspace: Workspace,
  ids: { before: string; after: string },
  work: Work,
): Promise<SourceComparison> {
  const [before, after] = [ids.before, ids.after].map((id) => filesOf(workspace.source(id)));
  const shared = before
    .listing(({ key }) => after.byKey.has(key))
    .map((copy) => [copy, after.winner(copy.file.path) as Copy]);
  const results = await comparePairs(
    shared.map(([a, b]) => [a.file, b.file]),
    work,
  );
  const changed = shared.flatMap(([a, b], index): Difference[] => {
    if (results[index] === "identical") return [];
    const change = results[index] === "different" ? "changed" : "unreadable";
    return [{ change, path: b.file.path, before: viewOfCopy(a), after: viewOfCopy(b) }];
  });
  const added = after
    .listing(({ key }) => !before.byKey.has(key))
    .map((copy): Difference => ({ change: "added", path: copy.file.path, after: viewOfCopy(copy) }));
  const removed = before
    .listing(({ key }) => !after.byKey.has(key))
    .map((copy): Difference => ({ change: "removed", path: copy.file.path, before: viewOfCopy(copy) }));
  return { differences: [...changed, ...added, ...removed], identical: shared.length - changed.length };
}

/** Opens a file as an archive, and gives the new source's id. */
export async function openNested(workspace: Workspace, { ref }: { ref: CopyRef }): Promise<string> {
  return (await workspace.openNested(ref)).id;
}
