import type { Comparison } from "../../formats/hapi/compare-files.ts";
import { verifyOnce } from "../../formats/hapi/verify.ts";
import { ASSET_LIMITS } from "../../formats/limits.ts";
import { remarksOn } from "../../game/path-remarks.ts";
import type { Work } from "../../jobs/work.ts";
import { explainWinner } from "../../layering/explain-winner.ts";
import { filesOf } from "../../layering/merged-files.ts";
import type { Copy } from "../../layering/source.ts";
import { compareHidden, knownComparison } from "../compare/comparisons.ts";
import { unmountedFiles } from "./unmounted-files.ts";
import { viewOfCopy, type CopyView } from "../views.ts";
import type { CopyRef, Workspace } from "../workspace.ts";

export interface PathDetails {
  /** The winner first. Empty where no mounted source has the path. */
  copies: (CopyView & { comparison?: Comparison })[];
  /** Copies in archives that are not mounted. */
  unmounted: (CopyView & { why: string })[];
  /** Why the winner wins. */
  rule?: string;
  remarks: string[];
}

/** `source` is the one whose own files are being browsed, if any. */
export function pathDetails(
  workspace: Workspace,
  { key, source }: { key: string; source?: string },
  work: Work,
): PathDetails {
  const { game } = workspace;
  const merged = game.files.byKey.get(key);
  const outside = unmountedFiles(game, work);
  const nested = workspace.nestedSources.filter(({ id }) => id === source).map(filesOf);
  const whyUnmounted = (copy: Copy): string => {
    const refusal = game.skipped.find((skipped) => skipped.source === copy.source);
    if (refusal) return refusal.label;
    if (copy.source.kind === "nested") return "never mounted";
    return workspace.isReplacedByDraft(copy.source) ? "replaced by the draft" : "switched off";
  };
  return {
    copies: (merged?.copies ?? []).map((copy, index, [winner]) => ({
      ...viewOfCopy(copy),
      comparison: index > 0 ? knownComparison(copy.file, winner.file, work) : undefined,
    })),
    unmounted: [...nested, outside]
      .flatMap((files) => files.byKey.get(key)?.copies ?? [])
      .map((copy) => ({ ...viewOfCopy(copy), why: whyUnmounted(copy) })),
    rule: merged && explainWinner(game, merged),
    remarks: merged ? remarksOn(game, merged) : [],
  };
}

/** Compares the hidden copies with their winners: those of one path, or all. */
export async function compareCopies(
  workspace: Workspace,
  { key }: { key?: string },
  work: Work,
): Promise<void> {
  const { files } = workspace.game;
  await compareHidden(files, key === undefined ? files.contested : [files.byKey.get(key) ?? []].flat(), work);
}

/** What reading a copy showed. An undamaged one has neither. */
export interface CopyHealth {
  damage?: string;
  checksumWarning?: string;
}

/** One for each copy. A large one is read only where a comparison has already failed. */
export async function verifyCopies(
  workspace: Workspace,
  { refs }: { refs: CopyRef[] },
  work: Work,
): Promise<CopyHealth[]> {
  const files = refs.map((ref) => workspace.copy(ref).file);
  const isSuspect = files.some((file) => knownComparison(file, files[0], work) === "unreadable");
  const wanted = files.filter(({ size }) => isSuspect || size <= ASSET_LIMITS.wholeFileBytes);
  const { damaged, remarks } = await verifyOnce(wanted, work);
  return files.map((file) => ({
    damage: damaged.find((each) => each.file === file)?.error.reason,
    checksumWarning: remarks.find((each) => each.file === file && each.remark.isWarning)?.remark.message,
  }));
}

/** How a source's file fares. With neither field, no other source has its path. */
export interface OverrideStatus {
  losesTo?: string;
  overrides?: string;
}

/** By path. A path that the source does not mount is absent. */
export function overrideStatuses(
  { game }: Workspace,
  { source, paths }: { source: string; paths: string[] },
): Map<string, OverrideStatus> {
  return new Map(
    paths.flatMap((path): [string, OverrideStatus][] => {
      const sources = game.files.find(path)?.copies.map((copy) => copy.source) ?? [];
      if (!sources.some(({ id }) => id === source)) return [];
      const other = sources.find(({ id }) => id !== source)?.name;
      return [[path, sources[0].id === source ? { overrides: other } : { losesTo: other }]];
    }),
  );
}
