import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { baseName, cleanTypedPath, withoutExtension } from "../bytes/paths.ts";
import { distinct, getOrCreate, groupBy, sumOf } from "../collections/collections.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { listOf } from "../wording/format.ts";
import { filesUnder, withChanges } from "./key-order.ts";
import { applyRule, type KingdomsRule } from "./kingdoms-rules.ts";
import { tallyOf, tallyOfAll, type Tally } from "./source-scores.ts";
import type { Copy, Source } from "./source.ts";
import { WholeMerge } from "./whole-merge.ts";

export interface MergedFile {
  /** The path without case. */
  readonly key: string;
  /** The winner first. */
  copies: Copy[];
  /** In Kingdoms, the copy that the other rule would choose, where that is another one. */
  rivalWinner?: Copy;
}

export interface FilesByKey extends Pick<ReadonlyMap<string, MergedFile>, "size" | "get" | "has"> {
  /** In no set order. */
  values(): Iterable<MergedFile>;
}

/** How one filesystem differs from another, by key. Undefined is a path that has gone. */
type Changes = Map<string, MergedFile | undefined>;

/** Past this share of the paths, merging them all again is quicker than changing some. */
const MAX_CHANGED_SHARE = 0.5;

/** The filesystem that several sources make together. */
export class MergedFiles {
  readonly byKey: FilesByKey;
  /** Where it was made from another. */
  readonly origin?: { base: MergedFiles; changes: Changes };
  /** Where it was not. */
  private readonly whole?: WholeMerge;
  private inKeyOrder?: readonly MergedFile[];
  private knownTally?: Tally;

  /**
   * `sources` from the highest priority to the lowest. Where `base` has much the same ones, only the paths of the
   * others are merged, and all else is shared with it.
   */
  constructor(
    readonly sources: readonly Source[],
    private readonly rule?: KingdomsRule,
    base?: MergedFiles,
  ) {
    const changes = base && base.rule === rule ? changesTo(base, sources, rule) : undefined;
    if (!base || !changes) {
      this.byKey = this.whole = new WholeMerge(sources);
      if (rule) for (const merged of this.whole.contested) applyRule(merged, rule);
      return;
    }
    this.origin = { base, changes };
    const get = (key: string): MergedFile | undefined => (changes.has(key) ? changes : base.byKey).get(key);
    this.byKey = {
      size:
        base.byKey.size + sumOf(changes, ([key, merged]) => Number(!!merged) - Number(base.byKey.has(key))),
      get,
      has: (key) => get(key) !== undefined,
      values: () => this.sorted,
    };
  }

  /** The paths that have several copies, in no set order. */
  get contested(): readonly MergedFile[] {
    return this.whole?.contested ?? this.sorted.filter(({ copies }) => copies.length > 1);
  }

  get tally(): Tally {
    if (!this.origin) return (this.knownTally ??= tallyOfAll(this.sources, this.contested));
    const { base, changes } = this.origin;
    return (this.knownTally ??= tallyOf(
      this.sources,
      [...changes.values()].filter((merged) => merged !== undefined),
      { tally: base.tally, without: [...changes.keys()].flatMap((key) => base.byKey.get(key) ?? []) },
    ));
  }

  /** Whether asking for `sorted` would sort all of its own paths. */
  get awaitsSorting(): boolean {
    return !this.origin && !this.inKeyOrder;
  }

  get sorted(): readonly MergedFile[] {
    const { origin, byKey } = this;
    if (origin) return (this.inKeyOrder ??= withChanges(origin.base.sorted, origin.changes));
    // The built-in order is by code unit too, and takes half the time of a comparing function.
    return (this.inKeyOrder ??= Array.from(byKey.values(), ({ key }) => key)
      .sort()
      .map((key) => byKey.get(key) as MergedFile));
  }

  /** Everything under a folder, at any depth, in key order. */
  under(folder: string): readonly MergedFile[] {
    return filesUnder(this.sorted, `${foldCase(folder)}/`);
  }

  /** The keys under which the two may have other copies. */
  keysDifferingFrom(other: MergedFiles): string[] {
    const keys: string[] = [];
    for (let { origin } = this; origin; { origin } = origin.base) {
      for (const key of origin.changes.keys()) keys.push(key);
      if (origin.base === other) return distinct(keys);
    }
    const gone = [...other.byKey.values()].filter(({ key }) => !this.byKey.has(key));
    return [...this.byKey.values(), ...gone].map(({ key }) => key);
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
  listing(keep: (merged: MergedFile) => boolean = () => true, folder?: string): Copy[] {
    const winners: Copy[] = [];
    for (const merged of folder === undefined ? this.byKey.values() : this.under(folder))
      if (keep(merged)) winners.push(merged.copies[0]);
    return this.inListingOrder(winners);
  }

  inListingOrder(copies: readonly Copy[]): Copy[] {
    return inListingOrder(copies, this.sources);
  }
}

/** Undefined where the sources that stay have changed places, or where too many come and go. */
function changesTo(base: MergedFiles, sources: readonly Source[], rule?: KingdomsRule): Changes | undefined {
  const [had, ranks] = [new Set(base.sources), new Map(sources.map((source, rank) => [source, rank]))];
  const [added, removed] = [
    sources.filter((each) => !had.has(each)),
    base.sources.filter((each) => !ranks.has(each)),
  ];
  const keptRanks = base.sources.flatMap((source) => ranks.get(source) ?? []);
  if (keptRanks.some((rank, index) => rank < keptRanks[index - 1])) return undefined;
  if (sumOf([...added, ...removed], ({ files }) => files.length) > base.byKey.size * MAX_CHANGED_SHARE)
    return undefined;

  const changes: Changes = new Map();
  for (const { files } of removed) for (const { path } of files) changes.set(foldCase(path), undefined);
  const own = new WholeMerge(added);
  for (const { key } of own.values()) changes.set(key, undefined);
  const rankOf = ({ source }: Copy): number => ranks.get(source) ?? 0;
  for (const key of changes.keys()) {
    const others = base.byKey.get(key)?.copies.filter(({ source }) => ranks.has(source)) ?? [];
    const copies = [...others, ...(own.get(key)?.copies ?? [])].sort((a, b) => rankOf(a) - rankOf(b));
    const merged = { key, copies };
    if (rule) applyRule(merged, rule);
    if (copies.length > 0) changes.set(key, merged);
  }
  return changes;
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
