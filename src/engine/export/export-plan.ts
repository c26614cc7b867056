import { foldCase } from "../../bytes/letter-case.ts";
import { sumOf } from "../../collections/collections.ts";
import { isExtra, isSystemCopy } from "../../export/extras.ts";
import { safeName } from "../../export/safe-paths.ts";
import { planStoredOrder, type Destination, type StoredOrder } from "../../export/stored-order.ts";
import { comparePairs } from "../../formats/hapi/compare-files.ts";
import { baseGameOf } from "../../game/base-game.ts";
import { loadGame } from "../../game/loaded-game.ts";
import type { Work } from "../../jobs/work.ts";
import type { Copy } from "../../layering/source.ts";
import { copiesInScope, type Scope } from "../files/scope.ts";
import type { CopyRef, Workspace } from "../workspace.ts";
import { withGoodCopies } from "./merging.ts";

export interface ExportContents {
  scope: Scope;
  name: string;
  destination: Destination;
  /** Take loose programs, saved games and music too. */
  includeExtras: boolean;
  /** Leave out files that the base game has, byte for byte. */
  omitIdentical: boolean;
  /** Files that the user has agreed to do without. */
  leaveOut: CopyRef[];
}

export interface ExportPlan extends StoredOrder {
  copies: Copy[];
  size: number;
  emptyFolders: string[][];
  /** Whether they were taken or not. */
  extras: Copy[];
  /** System files that were left out. */
  systemFiles: Copy[];
  omittedIdentical: number;
  /** Sentences on the copies that a merge drops. */
  mergeNotes: string[];
  /** For files from version 1 archives, which have none: that of the newest such archive. */
  date: number;
}

export async function planExport(
  workspace: Workspace,
  contents: ExportContents,
  work: Work,
): Promise<ExportPlan> {
  const { scope, name, destination, includeExtras, omitIdentical, leaveOut } = contents;
  const unwanted = new Set(leaveOut.map((ref) => workspace.copy(ref).file));
  const merged = await withGoodCopies(workspace, scope, await copiesInScope(workspace, scope, work), work);
  const all = merged.copies.filter(({ file }) => !unwanted.has(file));
  // They do no harm in a zip of everything that was asked for.
  const systemFiles = new Set(destination === "folder" && includeExtras ? [] : all.filter(isSystemCopy));
  const inScope = all.filter((copy) => !systemFiles.has(copy));
  await work.job.pause();
  const extras = inScope.filter(isExtra);
  const wanted = includeExtras ? inScope : inScope.filter((copy) => !isExtra(copy));
  const sourceIds = scope.kind === "sources" ? scope.ids : [];
  const copies = omitIdentical
    ? await withoutIdentical(workspace, wanted, safeName(name), new Set(sourceIds), work)
    : wanted;
  return {
    ...(await planStoredOrder(copies, destination, workspace.game.profile, work)),
    copies,
    size: sumOf(copies, ({ file }) => file.size),
    emptyFolders: sourceIds.flatMap((id) => workspace.source(id).inspection?.archive?.emptyFolders ?? []),
    date: copies.reduce(
      (date, { file, source }) => (file.date === undefined ? Math.max(date, source.date ?? 0) : date),
      0,
    ),
    extras,
    mergeNotes: merged.notes,
    systemFiles: [...systemFiles],
    omittedIdentical: wanted.length - copies.length,
  };
}

async function withoutIdentical(
  workspace: Workspace,
  copies: Copy[],
  name: string,
  packedIds: Set<string>,
  work: Work,
): Promise<Copy[]> {
  const { game } = await baseGameOf(await loadGame(workspace.gameWithoutDraft, work), work);
  // The result takes the place of an archive with its name, so the game will not have that one's files.
  const staysInGame = ({ source }: Copy): boolean =>
    !packedIds.has(source.id) && foldCase(source.name) !== foldCase(name);
  const twinned = new Set(copies.filter(({ twin }) => twin > 0).map(({ file }) => foldCase(file.path)));
  const pairs = copies.flatMap(({ source, file }) => {
    const other = game.files
      .find(file.path)
      ?.copies.find((copy) => copy.source.id !== source.id && staysInGame(copy));
    // Leaving out one of two twins would uncover the other.
    return other && !twinned.has(foldCase(file.path)) ? [[file, other.file] as const] : [];
  });
  const results = await comparePairs(pairs, work);
  const identical = new Set(pairs.filter((_, index) => results[index] === "identical").map(([file]) => file));
  return copies.filter(({ file }) => !identical.has(file));
}
