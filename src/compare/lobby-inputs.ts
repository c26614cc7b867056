// What Total Annihilation's lobby takes its checksums over, by published analyses. No value was seen in a real lobby,
// so the inputs are hashed in our own way, and compared themselves.
import { ignoringBadInput } from "../bytes/error.ts";
import { foldCase, raiseCase } from "../bytes/letter-case.ts";
import { baseName, folderOf, withoutExtension } from "../bytes/paths.ts";
import { getOrCreate, groupBy } from "../collections/collections.ts";
import { contentsOf } from "../formats/hapi/entry-source.ts";
import { readWholeFiles } from "../formats/hapi/read-files.ts";
import { fieldValue, findSection, type TdfSection } from "../formats/tdf/tdf-document.ts";
import { bodyOfSection } from "../formats/tdf/tdf-reader.ts";
import { readTntLobbyParts } from "../formats/tnt/tnt.ts";
import { definitionKey } from "../game/definition-files.ts";
import type { LoadedGame } from "../game/loaded-game.ts";
import { acceptedUnitFiles } from "../game/load-failures.ts";
import { readMaps, type GameMap } from "../game/maps.ts";
import { cachedAsync } from "../jobs/result-cache.ts";
import type { Work } from "../jobs/work.ts";
import type { Copy } from "../layering/source.ts";
import { hashCopies, hashOfParts, hashOfText, UNREADABLE } from "./file-hashes.ts";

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

export interface LobbyInputs {
  units: LobbyItem[];
  maps: LobbyItem[];
}

const WEAPON_KEYS = ["Weapon1", "Weapon2", "Weapon3", "ExplodeAs", "SelfDestructAs"];

function partOf(what: string, { file, source }: Copy, hash: string): LobbyPart {
  return { what, hash, path: file.path, source: source.name };
}

export const readLobbyInputs = cachedAsync(async (loaded: LoadedGame, work: Work): Promise<LobbyInputs> =>
  loaded.game.profile.game === "ta"
    ? { units: await unitInputs(loaded, work), maps: await mapInputs(loaded, work) }
    : { units: [], maps: [] },
);

/** The hash of each of these sections' text. */
async function hashSections(
  sections: readonly { copy: Copy; section: TdfSection }[],
  work: Work,
): Promise<Map<TdfSection, string>> {
  const byFile = groupBy(sections, ({ copy }) => copy.file);
  const hashes = new Map<TdfSection, string>();
  for await (const read of readWholeFiles([...byFile.keys()], work, { label: "Hashing" })) {
    for (const { section } of byFile.get(read.file) ?? [])
      hashes.set(section, read.error ? UNREADABLE : hashOfText(bodyOfSection(read.bytes, section)));
  }
  return hashes;
}

/** By unit name without case: the pages whose names start with it, so ARMCS also has those of ARMCSA. */
function pagesByUnit(
  { game: { files, profile } }: LoadedGame,
  names: ReadonlyMap<string, unknown>,
): Map<string, Copy[]> {
  const pages = new Map<string, Copy[]>();
  const folder = `${foldCase(profile.folders.guis)}/`;
  for (const copy of files.listing(({ key }) => key.endsWith(".gui") && folderOf(key) === folder)) {
    const stem = foldCase(withoutExtension(baseName(copy.file.path)));
    for (let length = 1; length <= stem.length; length++)
      if (names.has(stem.slice(0, length))) getOrCreate(pages, stem.slice(0, length), () => []).push(copy);
  }
  return pages;
}

async function unitInputs(loaded: LoadedGame, work: Work): Promise<LobbyItem[]> {
  const { files, profile } = loaded.game;
  const { folders } = profile;
  const accepted = acceptedUnitFiles(loaded).map(({ definitions }) => definitions[0]);
  const byName = groupBy(accepted, ({ name }) => foldCase(name));
  const pages = pagesByUnit(loaded, byName);
  const units = [...byName].map(([key, records]) => {
    const override = files.winner(`${folders.units}/${key}.ovr`);
    const others: [string, Copy | undefined][] = [
      ["script", files.winner(`scripts/${key}.cob`)],
      ["download file", files.winner(`${folders.download}/${key}.tdf`)],
      ...(pages.get(key) ?? []).map((copy): [string, Copy] => [
        `page ${foldCase(baseName(copy.file.path))}`,
        copy,
      ]),
    ];
    return {
      unit: loaded.inUse.get(definitionKey("unit", key)) ?? records[0],
      identity: override ? [override] : records.map(({ copy }) => copy),
      others: others.filter((pair): pair is [string, Copy] => pair[1] !== undefined),
    };
  });
  const copies = units.flatMap(({ identity, others }) => [...identity, ...others.map(([, copy]) => copy)]);
  const hashOf = await hashCopies(files, copies, work);

  // The first section of a name counts, which need not be the one that is fired.
  const sections = loaded.read.weapon.flatMap(({ definitions }) => definitions);
  const weapons = groupBy(sections, ({ name }) => foldCase(name));
  const hashes = await hashSections(sections, work);
  const weaponPart = (name = ""): LobbyPart | [] => {
    const weapon = weapons.get(foldCase(name))?.[0];
    return weapon
      ? partOf(`weapon ${raiseCase(name)}`, weapon.copy, hashes.get(weapon.section) as string)
      : [];
  };
  return units.map(({ unit, identity, others }) => ({
    name: unit.name,
    identity: identity.map((copy) => partOf("unit file", copy, hashOf(copy))),
    parts: [
      ...others.map(([what, copy]) => partOf(what, copy, hashOf(copy))),
      ...WEAPON_KEYS.flatMap((key) => weaponPart(fieldValue(unit.section, key))),
    ],
  }));
}

/** Missions are not offered in a lobby. */
function isMission({ schemas }: GameMap): boolean {
  return schemas.length > 0 && schemas.every(({ type }) => /^(easy|medium|hard)$/i.test(type));
}

async function mapInputs(loaded: LoadedGame, work: Work): Promise<LobbyItem[]> {
  const maps = (await readMaps(loaded, work))
    .filter((map) => !isMission(map))
    .map((map) => ({ ...map, section: findSection(map.document, "GlobalHeader") }));
  const headers = maps.flatMap(({ copy, section }) => (section ? { copy, section } : []));
  const hashes = await hashSections(headers, work);
  const items: LobbyItem[] = [];
  for (const { name, copy, section, terrain, document } of maps) {
    work.job.report({ label: "Reading maps", done: items.length, total: maps.length });
    await work.job.pause();
    const header = document.error ? UNREADABLE : section && hashes.get(section);
    const parts = header ? [partOf("OTA", copy, header)] : [];
    if (terrain) {
      const hash = await ignoringBadInput(async () =>
        hashOfParts(await readTntLobbyParts(contentsOf(terrain.file))),
      );
      // A layout that we cannot take apart is compared whole.
      parts.push(
        partOf("terrain", terrain, hash ?? (await hashCopies(loaded.game.files, [terrain], work))(terrain)),
      );
    }
    items.push({ name, identity: [], parts });
  }
  return items;
}
