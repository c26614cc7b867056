import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { baseName, cleanTypedPath, withoutExtension } from "../bytes/paths.ts";
import { getOrCreate, groupBy } from "../collections/collections.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { listOf } from "../wording/format.ts";
import { scoreSources, type Score } from "./source-scores.ts";
import { DRAFT_ID, type Copy, type Source } from "./source.ts";

export type KingdomsRule = "name" | "date";

export interface MergedFile {
  /** The path without case. */
  readonly key: string;
  /** The winner first. */
  copies: Copy[];
  /** In Kingdoms, the copy that the other rule would choose, where that is another one. */
  rivalWinner?: Copy;
}

/** The filesystem that several sources make together. */
export class MergedFiles {
  readonly byKey = new Map<string, MergedFile>();
  private inKeyOrder?: MergedFile[];
  private knownScores?: Map<Source, Score>;

  /** `sources` from the highest priority to the lowest. Where `earlier` differs only in its draft, only that is merged. */
  constructor(
    readonly sources: readonly Source[],
    private readonly rule?: KingdomsRule,
    earlier?: MergedFiles,
  ) {
    if (earlier && earlier.rule === rule && differOnlyInDraft(earlier.sources, sources)) {
      this.byKey = new Map(earlier.byKey);
      this.replaceDraft(earlier.sources.find(isDraft), sources.find(isDraft));
      return;
    }
    for (const source of sources) {
      // Backwards, because the game finds the last of two entries with one name.
      for (let index = source.files.length - 1; index >= 0; index--) this.add(source, source.files[index]);
    }
    if (rule) for (const merged of this.byKey.values()) applyRule(merged, rule);
  }

  get scores(): Map<Source, Score> {
    return (this.knownScores ??= scoreSources(this.sources, this.byKey.values()));
  }

  get sorted(): readonly MergedFile[] {
    // The built-in order is by code unit too, and takes half the time of a comparing function.
    return (this.inKeyOrder ??= [...this.byKey.keys()]
      .sort()
      .map((key) => this.byKey.get(key) as MergedFile));
  }

  /** By a path as it is stored, or as people type it. */
  find(path: string): MergedFile | undefined {
    return this.byKey.get(foldCase(path)) ?? this.byKey.get(foldCase(cleanTypedPath(path.normalize("NFC"))));
  }

  /** The same, where a missing path is an error that suggests what may have been meant. */
  require(path: string): MergedFile {
    const found = this.find(path);
    if (found) return found;
    const name = foldCase(baseName(cleanTypedPath(path.normalize("NFC"))));
    const namesakes = this.sorted
      .filter(({ key }) => key.includes(name) && [key, withoutExtension(key)].map(baseName).includes(name))
      .map(({ copies }) => copies[0].file.path);
    const hint = namesakes.length > 0 ? `; did you mean ${listOf(namesakes, 5, "or")}?` : "";
    throw new HpiError("not-found", `there is no such file${hint}`, { path });
  }

  winner(path: string): Copy | undefined {
    return this.find(path)?.copies[0];
  }

  /** The winning copies as the game lists them: source by source, each in its own order. */
  listing(keep: (merged: MergedFile) => boolean = () => true): Copy[] {
    const winners: Copy[] = [];
    for (const merged of this.byKey.values()) if (keep(merged)) winners.push(merged.copies[0]);
    return this.inListingOrder(winners);
  }

  inListingOrder(copies: readonly Copy[]): Copy[] {
    return inListingOrder(copies, this.sources);
  }

  private replaceDraft(old: Source | undefined, draft: Source | undefined): void {
    const ranks = new Map(this.sources.map((source, rank) => [source, rank]));
    const rankOf = ({ source }: Copy): number => ranks.get(source) ?? 0;
    const own = draft && filesOf(draft).byKey;
    for (const key of new Set([...(old ? filesOf(old).byKey.keys() : []), ...(own?.keys() ?? [])])) {
      const others = this.byKey.get(key)?.copies.filter(({ source }) => source !== old) ?? [];
      const copies = [...others, ...(own?.get(key)?.copies ?? [])].sort((a, b) => rankOf(a) - rankOf(b));
      const merged = { key, copies };
      if (copies.length === 0) this.byKey.delete(key);
      else this.byKey.set(key, merged);
      if (this.rule) applyRule(merged, this.rule);
    }
  }

  private add(source: Source, file: GameFile): void {
    const key = foldCase(file.path);
    const copies = this.byKey.get(key)?.copies;
    if (!copies) return void this.byKey.set(key, { key, copies: [{ source, file, twin: 0 }] });
    const above = copies[copies.length - 1];
    copies.push({ source, file, twin: above.source === source ? above.twin + 1 : 0 });
  }
}

function isDraft({ id }: Source): boolean {
  return id === DRAFT_ID;
}

function differOnlyInDraft(a: readonly Source[], b: readonly Source[]): boolean {
  const [first, second] = [a, b].map((sources) => sources.filter((source) => !isDraft(source)));
  return first.length === second.length && first.every((source, index) => source === second[index]);
}

/** Source by source, each in its own order. */
export function inListingOrder(copies: readonly Copy[], sources: readonly Source[]): Copy[] {
  const bySource = groupBy(copies, (copy) => copy.source);
  const ordered: Copy[] = [];
  for (const source of sources) {
    if (!bySource.has(source)) continue;
    const byFile = new Map<GameFile, Copy>();
    for (const copy of bySource.get(source) ?? []) byFile.set(copy.file, copy);
    for (const file of source.files) {
      const copy = byFile.get(file);
      if (copy) ordered.push(copy);
    }
  }
  return ordered;
}

/** Follows from the source alone and goes with it, so it needs no cache of a caller's. */
const ownFiles = new WeakMap<Source, MergedFiles>();

/** One source's own filesystem. */
export function filesOf(source: Source): MergedFiles {
  return getOrCreate(ownFiles, source, () => new MergedFiles([source]));
}

/** The copies come in the order of the name rule. */
function applyRule(merged: MergedFile, rule: KingdomsRule): void {
  const byName = merged.copies;
  if (byName.length < 2) return;
  // Reversed, so that a tie goes to the archive that loads first.
  const byDate = [...groupBy(byName, (copy) => copy.source).values()]
    .reverse()
    .sort(([a], [b]) => ageRank(b) - ageRank(a))
    .flat();
  const [chosen, other] = rule === "name" ? [byName, byDate] : [byDate, byName];
  merged.copies = chosen;
  if (other[0] !== chosen[0]) merged.rivalWinner = other[0];
}

function ageRank({ source, file }: Copy): number {
  return source.kind === "loose" ? Number.MAX_SAFE_INTEGER : (file.date ?? 0);
}
