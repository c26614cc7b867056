import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { baseName, cleanTypedPath, withoutExtension } from "../bytes/paths.ts";
import { getOrCreate, groupBy, sumOf } from "../collections/collections.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import { listOf } from "../wording/format.ts";
import { filesUnder, firstAtOrAfter, inKeyOrder } from "./key-order.ts";
import { applyRule, type KingdomsRule } from "./kingdoms-rules.ts";
import { tallyOf, type Tally } from "./source-scores.ts";
import type { Copy, Source } from "./source.ts";

export interface MergedFile {
  /** The path without case. */
  readonly key: string;
  /** The winner first. */
  copies: Copy[];
  /** In Kingdoms, the copy that the other rule would choose, where that is another one. */
  rivalWinner?: Copy;
}

/** A copy is the same object in every filesystem that has it, so what is known of it outlasts a change of mounts. */
const knownPaths = new WeakMap<Source, MergedFile[]>();

/** One source's paths, in key order. */
function pathsOf(source: Source): MergedFile[] {
  return getOrCreate(knownPaths, source, () => {
    const paths = new Map<string, MergedFile>();
    // Backwards, because the game finds the last of two entries with one name.
    for (const file of source.files.toReversed()) {
      const key = foldCase(file.path);
      const copies = paths.get(key)?.copies;
      if (copies) copies.push({ source, file, twin: copies.length });
      else paths.set(key, { key, copies: [{ source, file, twin: 0 }] });
    }
    return inKeyOrder(paths.values());
  });
}

/** The filesystem that several sources make together. */
export class MergedFiles {
  readonly byKey: ReadonlyMap<string, MergedFile>;
  /** In key order. */
  readonly sorted: readonly MergedFile[];
  /** The paths that have several copies, in no set order. */
  readonly contested: readonly MergedFile[];
  readonly tally: Tally;

  /** `sources` from the highest priority to the lowest. What `base` has merged already is not merged again. */
  constructor(
    readonly sources: readonly Source[],
    private readonly rule?: KingdomsRule,
    base?: MergedFiles,
  ) {
    const ranks = new Map(sources.map((source, rank) => [source, rank]));
    const keptRanks = base?.sources.flatMap((source) => ranks.get(source) ?? []) ?? [];
    const isReordered = keptRanks.some((rank, index) => rank < keptRanks[index - 1]);
    const start = base?.rule === rule && !isReordered ? base : undefined;

    const [byKey, had] = [new Map(start?.byKey), new Set(start?.sources)];
    const added: MergedFile[] = [];
    const changed = new Map<string, MergedFile>();
    // A path's object may be another filesystem's too, so a change goes into a new one.
    const change = ({ key, copies }: MergedFile): MergedFile =>
      getOrCreate(changed, key, () => ({ key, copies: copies.filter(({ source }) => ranks.has(source)) }));
    for (const source of had)
      if (!ranks.has(source)) for (const { key } of pathsOf(source)) change(byKey.get(key) as MergedFile);
    for (const source of sources)
      for (const own of had.has(source) ? [] : pathsOf(source)) {
        const known = byKey.get(own.key);
        if (known) for (const copy of own.copies) change(known).copies.push(copy);
        else {
          byKey.set(own.key, own);
          added.push(own);
        }
      }

    const sorted = inKeyOrder([...(start?.sorted ?? []), ...added]);
    for (const [key, merged] of changed) {
      merged.copies.sort((a, b) => (ranks.get(a.source) as number) - (ranks.get(b.source) as number));
      if (rule) applyRule(merged, rule);
      sorted[firstAtOrAfter(sorted, key)] = merged;
      if (merged.copies.length > 0) byKey.set(key, merged);
      else byKey.delete(key);
    }
    this.byKey = byKey;
    this.sorted = sorted.length === byKey.size ? sorted : sorted.filter(({ copies }) => copies.length > 0);
    const unchanged = [...(start?.contested ?? []), ...added].filter(({ key }) => !changed.has(key));
    this.contested = [...unchanged, ...changed.values()].filter(({ copies }) => copies.length > 1);
    this.tally = tallyOf(new Map(sources.map((source) => [source, pathsOf(source).length])), this.contested);
  }

  /** Everything under a folder, at any depth, in key order. */
  under(folder: string): readonly MergedFile[] {
    return filesUnder(this.sorted, `${foldCase(folder)}/`);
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
    const paths = folder === undefined ? this.sorted : this.under(folder);
    return this.inListingOrder(paths.filter(keep).map(({ copies }) => copies[0]));
  }

  inListingOrder(copies: readonly Copy[]): Copy[] {
    return inListingOrder(copies, this.sources);
  }
}

export function winningFiles(paths: readonly MergedFile[]): GameFile[] {
  return paths.map(({ copies }) => copies[0].file);
}

/** Of the winning files. */
export function totalSizeOf(paths: readonly MergedFile[]): number {
  return sumOf(winningFiles(paths), ({ size }) => size);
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
