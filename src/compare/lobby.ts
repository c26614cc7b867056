// One player's units and maps as a lobby would see them, with any of the sources switched off.
import { foldCase } from "../bytes/letter-case.ts";
import { baseName, extensionOf, withoutExtension } from "../bytes/paths.ts";
import { distinct, getOrCreate, groupBy } from "../collections/collections.ts";
import type { LobbyFile, LobbyInputs, LobbySource } from "./lobby-inputs.ts";

export const LOBBY_KINDS = ["units", "maps"] as const;
export type LobbyKind = (typeof LOBBY_KINDS)[number];

/** A file, or a part of one. */
export interface LobbyPart {
  /** As in "script" or "weapon EMG". */
  what: string;
  hash: string;
  path: string;
  source: string;
}

export interface LobbyItem {
  name: string;
  /** For a unit: what the lobby knows it by. */
  identity: LobbyPart[];
  /** Their checksums are joined by XOR. */
  parts: LobbyPart[];
}

export type LobbyItems = Record<LobbyKind, LobbyItem[]>;

interface LobbyCopy extends LobbyFile {
  key: string;
  source: LobbySource;
  /** Its place in the game's listing. */
  rank: number;
}

type SourcesOff = ReadonlySet<LobbySource>;

const ALL_ON: SourcesOff = new Set();

function partOf(what: string, { path, source }: LobbyCopy, hash: string): LobbyPart {
  return { what, hash, path, source: source.name };
}

function stemOf(path: string): string {
  return withoutExtension(baseName(path));
}

/** Names are given without case. */
export class Lobby {
  readonly names: Record<LobbyKind, string[]>;
  private readonly copies: Map<string, LobbyCopy[]>;
  private readonly unitFiles: Map<string, LobbyCopy[]>;
  private readonly stoppers: LobbyCopy[];
  private readonly weapons = new Map<string, { copy: LobbyCopy; hash: string }[]>();
  /** By unit: the pages whose names start with its name, so ARMCS also has those of ARMCSA. */
  private readonly pages = new Map<string, string[]>();

  constructor(readonly inputs: LobbyInputs) {
    let rank = 0;
    const all = inputs.sources.flatMap((source) =>
      source.files.map((file): LobbyCopy => ({ ...file, key: foldCase(file.path), source, rank: rank++ })),
    );
    this.copies = groupBy(all, ({ key }) => key);
    this.unitFiles = groupBy(
      all.filter(({ unit }) => unit),
      ({ unit = "" }) => foldCase(unit),
    );
    this.stoppers = all.filter(({ stopsUnits }) => stopsUnits);
    for (const copy of all)
      for (const [name, hash] of copy.sections ?? [])
        getOrCreate(this.weapons, name, () => []).push({ copy, hash });
    const keys = groupBy(this.copies.keys(), extensionOf);
    for (const key of keys.get("gui") ?? [])
      for (let stem = stemOf(key); stem; stem = stem.slice(0, -1))
        if (this.unitFiles.has(stem)) getOrCreate(this.pages, stem, () => []).push(key);
    this.names = { units: [...this.unitFiles.keys()], maps: (keys.get("ota") ?? []).map(stemOf) };
  }

  items(): LobbyItems {
    const [units, maps] = LOBBY_KINDS.map((kind) =>
      this.names[kind].flatMap((name) => this.item(kind, name, ALL_ON) ?? []),
    );
    return { units, maps };
  }

  item(kind: LobbyKind, name: string, off: SourcesOff): LobbyItem | undefined {
    const winner = (key: string): LobbyCopy | undefined =>
      this.copies.get(key)?.find(({ source }) => !off.has(source));
    const wins = (copy: LobbyCopy): boolean => !off.has(copy.source) && winner(copy.key) === copy;
    const partsAt = (places: string[][]): LobbyPart[] =>
      places.flatMap(([what, key]) => {
        const copy = winner(key);
        return copy?.hash ? partOf(what, copy, copy.hash) : [];
      });
    const places = this.placesOf(kind, name);
    if (kind === "maps") {
      const ota = winner(places[0][1]);
      return ota && !ota.isDropped
        ? { name: stemOf(ota.path), identity: [], parts: partsAt(places) }
        : undefined;
    }

    const end = this.stoppers.find(wins)?.rank ?? Infinity;
    const listed = this.unitFiles.get(name)?.filter(wins) ?? [];
    const records = listed.filter(({ isDropped, rank }) => !isDropped && rank < end);
    if (records.length === 0) return undefined;
    // The file that is named after the unit supplies its stats.
    const { unit = name, weapons = [] } = listed.find(({ key }) => stemOf(key) === name) ?? records[0];
    // The first section of a name counts, which need not be the one that is fired.
    const weaponParts = weapons.flatMap((weapon) => {
      const first = this.weapons.get(weapon)?.find(({ copy }) => wins(copy));
      return first ? partOf(`weapon ${weapon}`, first.copy, first.hash) : [];
    });
    return {
      name: unit,
      identity: [
        ...records.map((copy) => partOf("unit file", copy, copy.hash)),
        ...partsAt(places.slice(0, 1)),
      ],
      parts: [...partsAt(places.slice(1)), ...weaponParts],
    };
  }

  /** Every source that can change this unit or map by being on or off. */
  sourcesOf(kind: LobbyKind, name: string): LobbySource[] {
    const unitFiles = kind === "units" ? this.unitFiles.get(name) : [];
    if (!unitFiles) return [];
    const files = unitFiles.flatMap((file) => [
      file,
      ...this.stoppers,
      ...(file.weapons ?? []).flatMap((weapon) => this.weapons.get(weapon)?.map(({ copy }) => copy) ?? []),
    ]);
    const keys = distinct([
      ...files.map(({ key }) => key),
      ...this.placesOf(kind, name).map(([, key]) => key),
    ]);
    return distinct(keys.flatMap((key) => this.copies.get(key)?.map(({ source }) => source) ?? []));
  }

  /** The files that the lobby finds by a name. */
  private placesOf(kind: LobbyKind, name: string): [what: string, key: string][] {
    if (kind === "maps")
      return [
        ["OTA", `maps/${name}.ota`],
        ["terrain", `maps/${name}.tnt`],
      ];
    const { units, download } = this.inputs.folders;
    return [
      [".ovr file", `${units}/${name}.ovr`],
      ["script", `scripts/${name}.cob`],
      ["download file", `${download}/${name}.tdf`],
      ...(this.pages.get(name) ?? []).map((key): [string, string] => [`page ${baseName(key)}`, key]),
    ];
  }
}
