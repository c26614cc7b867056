import { foldCase } from "../bytes/letter-case.ts";
import { getOrCreate, sumOf } from "../collections/collections.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import type { FilesByKey, MergedFile } from "./merged-files.ts";
import { hashOf, PathIndex } from "./path-index.ts";
import type { Copy, Source } from "./source.ts";

/** Most paths have one copy. That is then the path's `MergedFile` too, which saves three objects for each. */
class KeyedCopy implements Copy, MergedFile {
  readonly key: string;
  twin = 0;

  constructor(
    readonly source: Source,
    readonly file: GameFile,
  ) {
    this.key = foldCase(file.path);
  }

  get copies(): Copy[] {
    return [this];
  }
}

/** A copy is the same object in every filesystem that has it, so what is known of it outlasts a reload. */
const knownCopies = new WeakMap<Source, (KeyedCopy | undefined)[]>();

const HIDDEN = -1;

/**
 * All files of some sources, from the highest priority to the lowest, by path.
 * Files are numbered source by source, and one that is alone at its path gets an object only when it is asked for.
 */
export class WholeMerge implements FilesByKey {
  readonly size: number = 0;
  /** The paths that have several copies, in the order of `values`. */
  readonly contested: readonly MergedFile[];
  /** The same in the order that they were met. */
  private readonly met: MergedFile[] = [];
  private readonly index: PathIndex;
  private readonly parts: { source: Source; last: number; known: (KeyedCopy | undefined)[] }[] = [];
  /** By a file's number: its source's place in `parts`. */
  private readonly ranks: Int32Array;
  /** By a file's number: 0 if it is alone, HIDDEN, or else its place in `met`, from 1. */
  private readonly standings: Int32Array;
  private all?: MergedFile[];

  constructor(sources: readonly Source[]) {
    const total = sumOf(sources, ({ files }) => files.length);
    this.index = new PathIndex(total, (number) => this.copyAt(number).key);
    this.ranks = new Int32Array(total);
    this.standings = new Int32Array(total);
    let first = 0;
    for (const source of sources) {
      this.size += this.addSource(source, first);
      first += source.files.length;
    }
    this.contested = Array.from(
      this.standings.filter((standing) => standing > 0),
      (standing) => this.met[standing - 1],
    );
  }

  get(key: string): MergedFile | undefined {
    const number = this.index.find(key);
    return number < 0 ? undefined : this.mergedAt(number);
  }

  has(key: string): boolean {
    return this.index.find(key) >= 0;
  }

  values(): readonly MergedFile[] {
    if (this.all) return this.all;
    const all: MergedFile[] = [];
    for (let number = 0; number < this.standings.length; number++)
      if (this.standings[number] !== HIDDEN) all.push(this.mergedAt(number));
    return (this.all = all);
  }

  /** Gives the number of new paths. */
  private addSource(source: Source, first: number): number {
    const { files } = source;
    const last = first + files.length - 1;
    const known = getOrCreate(knownCopies, source, () => new Array<KeyedCopy>(files.length));
    this.ranks.fill(this.parts.push({ source, last, known }) - 1, first, last + 1);
    const hashes = files.map(({ path }) => hashOf(path));
    let added = 0;
    // Backwards, because the game finds the last of two entries with one name.
    for (let number = first; number <= last; number++) {
      const winner = this.index.add(number, hashes[last - number]);
      if (winner < 0) added++;
      else this.hide(number, winner);
    }
    return added;
  }

  private hide(number: number, winner: number): void {
    const copy = this.copyAt(number);
    this.standings[number] = HIDDEN;
    this.standings[winner] ||= this.met.push({ key: copy.key, copies: [this.copyAt(winner)] });
    const { copies } = this.mergedAt(winner);
    const above = copies[copies.length - 1];
    if (above.source === copy.source) copy.twin = above.twin + 1;
    copies.push(copy);
  }

  private mergedAt(number: number): MergedFile {
    const standing = this.standings[number];
    return standing === 0 ? this.copyAt(number) : this.met[standing - 1];
  }

  private copyAt(number: number): KeyedCopy {
    const { source, last, known } = this.parts[this.ranks[number]];
    return (known[last - number] ??= new KeyedCopy(source, source.files[last - number]));
  }
}
