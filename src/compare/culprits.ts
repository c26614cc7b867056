// Which archives cause the lobby's mismatches. With every source off, two players agree. The sources are then switched
// on again for as long as they still agree, so switching off the rest always clears the verdict.
import { foldCase } from "../bytes/letter-case.ts";
import { distinct, getOrCreate, groupBy } from "../collections/collections.ts";
import type { Job } from "../jobs/job.ts";
import { isBaseArchiveName } from "../layering/game-names.ts";
import { LOOSE_NAME } from "../layering/source.ts";
import { UNREADABLE } from "./file-hashes.ts";
import type { LobbyInputs, LobbySource } from "./lobby-inputs.ts";
import { differingParts, type Mismatch } from "./lobby-mismatches.ts";
import { Lobby, LOBBY_KINDS, type LobbyKind, type LobbyPart } from "./lobby.ts";

const SIDES = ["before", "after"] as const;

/** A row of `diff --json`. Each field is a promise to scripts. */
export interface Culprit extends Record<LobbyKind, string[]> {
  side: (typeof SIDES)[number];
  archive: string;
  /** Only for the loose files: the paths to remove. */
  files?: string[];
}

export interface ExplainedCulprit extends Culprit {
  /** "order" is an archive that both have, and "program" one that makes its side read other folders. */
  cause: "one-sided" | "version" | "order" | "damaged" | "program";
  /** The other side's version of it. */
  counterpart?: string;
}

/** A unit or a map, by its name without case. */
interface Subject {
  kind: LobbyKind;
  name: string;
  /** Those that can change it, the most trusted first. */
  suspects: Suspect[];
}

interface Suspect {
  source: LobbySource;
  side: number;
  subjects: Subject[];
  /** On the other side: the same contents under any name, or else the same name. */
  counterpart?: Suspect;
  isShared?: boolean;
}

/** What happened when some suspects were switched on. */
interface Trial {
  switchedOn: Suspect[];
  mismatched: Subject[];
}

/** Each loose file can be removed by itself. */
function withLooseApart({ folders, sources }: LobbyInputs): LobbyInputs {
  const apart = ({ name, files }: LobbySource): LobbySource[] =>
    name === LOOSE_NAME ? files.map((file) => ({ name, files: [file] })) : [{ name, files }];
  return { folders, sources: sources.flatMap(apart) };
}

function nameKeyOf({ source: { name, files } }: Suspect): string {
  return foldCase(name === LOOSE_NAME ? `/${files[0].path}` : name);
}

function contentKeyOf({ source }: Suspect): string {
  return source.files
    .map(({ path, hash }) => `${foldCase(path)} ${hash}`)
    .sort()
    .join();
}

function pairCounterparts(suspects: Suspect[]): void {
  const bothKeysOf = (suspect: Suspect): string => nameKeyOf(suspect) + contentKeyOf(suspect);
  for (const keyOf of [bothKeysOf, contentKeyOf, nameKeyOf])
    for (const alike of groupBy(
      suspects.filter(({ counterpart }) => !counterpart),
      keyOf,
    ).values()) {
      const [a, b] = [0, 1].map((side) => alike.find((each) => each.side === side));
      if (!a || !b) continue;
      [a.counterpart, b.counterpart] = [b, a];
      a.isShared = b.isShared = keyOf !== nameKeyOf;
    }
}

/** Where there is a choice, the higher one stays: the game's own, then what both have, then what has one name. */
function trustIn({ source: { name }, isShared, counterpart }: Suspect): number {
  const hasNamesake = counterpart && foldCase(counterpart.source.name) === foldCase(name);
  return (isBaseArchiveName(name, "ta") ? 4 : 0) + (isShared ? 2 : 0) + (hasNamesake ? 1 : 0);
}

class Search {
  private readonly subjects: Subject[];
  /** The most trusted first. */
  private readonly suspects: Suspect[];
  private readonly lobbies: Lobby[];
  /** By side and hash: who has such a file or weapon. */
  private readonly holders = new Map<string, Set<Suspect>>();
  private off = new Set<LobbySource>();

  constructor(inputs: LobbyInputs[]) {
    this.lobbies = inputs.map((each) => new Lobby(withLooseApart(each)));
    this.subjects = LOBBY_KINDS.flatMap((kind) =>
      distinct(this.lobbies.flatMap(({ names }) => names[kind])).map((name) => ({
        kind,
        name,
        suspects: [],
      })),
    );
    const bySource = new Map<LobbySource, Suspect>();
    for (const [side, lobby] of this.lobbies.entries()) {
      for (const source of lobby.inputs.sources) bySource.set(source, { source, side, subjects: [] });
      for (const subject of this.subjects)
        for (const source of lobby.sourcesOf(subject.kind, subject.name))
          bySource.get(source)?.subjects.push(subject);
    }
    // From the lowest priority up, since a patch lies above what it patches.
    this.suspects = [...bySource.values()].reverse();
    pairCounterparts(this.suspects);
    this.suspects.sort((a, b) => trustIn(b) - trustIn(a));
    for (const suspect of this.suspects)
      for (const subject of suspect.subjects) subject.suspects.push(suspect);
    for (const suspect of this.suspects)
      for (const { hash, sections = [] } of suspect.source.files)
        for (const each of [hash, ...sections.map((section) => section[1])])
          getOrCreate(this.holders, `${suspect.side} ${each}`, () => new Set()).add(suspect);
  }

  /** For each side, the parts that the other lacks. Undefined where the two agree. */
  private differenceIn({ kind, name }: Subject): LobbyPart[][] | undefined {
    const [a, b] = this.lobbies.map((lobby) => lobby.item(kind, name, this.off));
    if (!a && !b) return undefined;
    if (!a || !b) return [a, b].map((item) => (item ? [...item.identity, ...item.parts].slice(0, 1) : []));
    const parts = [differingParts(a, b), differingParts(b, a)];
    return parts.flat().length > 0 ? parts : undefined;
  }

  /** Switches some on for a moment, with what gives the other side the same parts, such as the same mod packed in another way. */
  private trial(first: Suspect[], only?: Subject): Trial {
    const switchedOn: Suspect[] = [];
    const differences = new Map<Subject, LobbyPart[][]>();
    let next = first;
    while (next.length > 0) {
      for (const suspect of next) if (this.off.delete(suspect.source)) switchedOn.push(suspect);
      for (const subject of only ? [only] : distinct(next.flatMap(({ subjects }) => subjects))) {
        const difference = this.differenceIn(subject);
        if (difference) differences.set(subject, difference);
        else differences.delete(subject);
      }
      next = distinct([...differences].flatMap((each) => this.holdersOf(...each)));
    }
    for (const { source } of switchedOn) this.off.add(source);
    return { switchedOn, mismatched: [...differences.keys()] };
  }

  /** Switches each of these the other way, and keeps that only if the sides still agree on one subject, or else on all. */
  private tryToSwitch(suspects: Suspect[], only?: Subject): boolean {
    const toggle = (): void => {
      for (const { source } of suspects) if (!this.off.delete(source)) this.off.add(source);
    };
    toggle();
    const subjects = only ? [only] : distinct(suspects.flatMap((suspect) => suspect.subjects));
    const agree = !subjects.some((subject) => this.differenceIn(subject));
    if (!agree) toggle();
    return agree;
  }

  /** For each part that a side lacks, its most trusted holder there, if that is off. */
  private holdersOf({ suspects }: Subject, difference: LobbyPart[][]): Suspect[] {
    return difference.flatMap((parts, side) =>
      parts.flatMap(({ hash }) => {
        const holders = this.holders.get(`${1 - side} ${hash}`);
        const holder = suspects.find((suspect) => holders?.has(suspect));
        return holder && this.off.has(holder.source) ? holder : [];
      }),
    );
  }

  /** Those that must be off for the sides to agree on one subject, or else on all. */
  private async needingOff(job: Job, only?: Subject): Promise<Suspect[]> {
    const suspects = only?.suspects ?? this.suspects;
    this.off = new Set(suspects.map(({ source }) => source));
    const isOff = ({ source }: Suspect): boolean => this.off.has(source);
    // By halves, since most are harmless.
    const restore = async (some: Suspect[]): Promise<void> => {
      await job.pause();
      const left = some.filter(isOff);
      const paired = distinct(left.flatMap(withCounterpart)).filter(isOff);
      if (this.tryToSwitch(paired, only)) return;
      if (left.length > 1) {
        await restore(left.slice(0, left.length >> 1));
        await restore(left.slice(left.length >> 1));
      } else {
        const { switchedOn, mismatched } = this.trial(paired, only);
        this.tryToSwitch(mismatched.length === 0 ? switchedOn : left, only);
      }
    };
    // One that comes back may hide the difference between others, so those get another try.
    for (let count = Infinity; this.off.size < count;) {
      count = this.off.size;
      await restore(suspects);
    }
    return suspects.filter(isOff);
  }

  /** The culprits, each with the mismatches that it causes. */
  async blame(isMismatched: (subject: Subject) => boolean, job: Job): Promise<Map<Suspect, Trial>> {
    const caused = new Map<Suspect, Subject[]>();
    for (const subject of this.subjects.filter(isMismatched))
      for (const suspect of await this.needingOff(job, subject))
        getOrCreate(caused, suspect, () => []).push(subject);
    await this.needingOff(job);
    // A tweak to a mod that must go anyway would be harmless after that, but it disables units now.
    for (const suspect of caused.keys()) {
      const more = withCounterpart(suspect).filter(
        (each) => caused.has(each) && !each.isShared && !this.off.has(each.source),
      );
      this.tryToSwitch(more);
    }

    const culprits = this.suspects.filter(({ source }) => this.off.has(source));
    const explained = new Set(culprits.flatMap((suspect) => caused.get(suspect) ?? []));
    const blamed = new Map<Suspect, Trial>();
    for (const suspect of culprits) {
      await job.pause();
      const { switchedOn, mismatched } = this.trial(withCounterpart(suspect));
      const own = caused.get(suspect) ?? [];
      // The older of two versions may only lack things, and so cause nothing by itself.
      const more = mismatched.filter(
        (subject) => isMismatched(subject) && (own.length === 0 || !explained.has(subject)),
      );
      blamed.set(suspect, { switchedOn, mismatched: [...own, ...more] });
    }
    return blamed;
  }
}

function withCounterpart(suspect: Suspect): Suspect[] {
  return suspect.counterpart ? [suspect, suspect.counterpart] : [suspect];
}

function causeOf(suspect: Suspect, { switchedOn }: Trial): Pick<ExplainedCulprit, "cause" | "counterpart"> {
  const { source, side, isShared } = suspect;
  if (source.files.some(({ hash }) => hash === UNREADABLE)) return { cause: "damaged" };
  const counterpart = (suspect.counterpart ?? switchedOn.find((each) => each.side !== side))?.source.name;
  return { cause: isShared ? "order" : counterpart ? "version" : "one-sided", counterpart };
}

/** A mod with its own program changes every unit, and its .gp3 stands for it. */
function programCulprits(inputs: LobbyInputs[], verdict: Record<LobbyKind, Mismatch[]>): ExplainedCulprit[] {
  const [units, maps] = LOBBY_KINDS.map((kind) => verdict[kind].map(({ name }) => name));
  return inputs.flatMap(({ sources }, side) =>
    sources
      .filter(({ name }) => /\.gp3$/i.test(name) && !isBaseArchiveName(name))
      .map(({ name }): ExplainedCulprit => ({
        side: SIDES[side],
        archive: name,
        units,
        maps,
        cause: "program",
      })),
  );
}

export function readSameFolders([{ folders: a }, { folders: b }]: LobbyInputs[]): boolean {
  return a.units === b.units && a.weapons === b.weapons && a.download === b.download && a.guis === b.guis;
}

/** The worst first. */
export async function findCulprits(
  inputs: LobbyInputs[],
  verdict: Record<LobbyKind, Mismatch[]>,
  job: Job,
): Promise<ExplainedCulprit[]> {
  if (verdict.units.length + verdict.maps.length === 0) return [];
  if (!readSameFolders(inputs)) return programCulprits(inputs, verdict);
  const names = new Map(
    LOBBY_KINDS.flatMap((kind) => verdict[kind].map(({ name }) => [kind + foldCase(name), name])),
  );
  const nameOf = ({ kind, name }: Subject): string => names.get(kind + name) ?? "";
  const blamed = await new Search(inputs).blame((subject) => nameOf(subject) !== "", job);
  const groups = groupBy(blamed, ([{ side, source }]) => `${side} ${source.name}`);
  const culprits = Array.from(groups.values(), (group): ExplainedCulprit => {
    const [[suspect, trial]] = group;
    const subjects = distinct(group.flatMap(([, each]) => each.mismatched));
    const [units, maps] = LOBBY_KINDS.map((wanted) =>
      subjects
        .filter(({ kind }) => kind === wanted)
        .map(nameOf)
        .sort(),
    );
    const { name: archive } = suspect.source;
    const loose = archive === LOOSE_NAME && {
      files: group.map(([{ source }]) => source.files[0].path).sort(),
    };
    return { side: SIDES[suspect.side], archive, units, maps, ...loose, ...causeOf(suspect, trial) };
  });
  return culprits.sort((a, b) => b.units.length - a.units.length || b.maps.length - a.maps.length);
}
