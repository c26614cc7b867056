// Early fingerprints list only winning files. What these hide is guessed from the other side's archives.
import { foldCase, raiseCase } from "../bytes/letter-case.ts";
import { extensionOf } from "../bytes/paths.ts";
import { groupBy } from "../collections/collections.ts";
import { isRevisionOf, PROFILES, STOCK } from "../layering/profiles.ts";
import { sortedBy } from "../layering/sort-order.ts";
import type { Fingerprint } from "./fingerprint.ts";
import {
  isLobbyPath,
  lobbyFolders,
  type LobbyFile,
  type LobbyInputs,
  type LobbySource,
} from "./lobby-inputs.ts";

/** The loose files have no extension, so they come first. */
const MOUNT_ORDER = ["gp3", "ccx", "ufo", "hpi"];

const keyOf = ({ path }: { path: string }): string => foldCase(path);

function guessFolders(names: string[], other?: LobbyInputs): LobbyInputs["folders"] {
  const gp3 = names.find((name) => extensionOf(name) === "gp3") ?? "";
  const profile = PROFILES.find((each) => isRevisionOf(each, gp3));
  const isSameGame = other?.sources.some(({ name }) => foldCase(name) === foldCase(gp3));
  return other && isSameGame ? other.folders : lobbyFolders(profile ?? STOCK);
}

/** By key: the winning files, with what the fingerprint's units and maps tell of them. */
function winnersOf(
  { files, units, maps }: Fingerprint,
  folders: LobbyInputs["folders"],
): Map<string, LobbyFile> {
  const winners = new Map<string, LobbyFile>();
  for (const { path, hash } of files)
    if (isLobbyPath(path, folders))
      winners.set(foldCase(path), { path, hash, ...(extensionOf(path) === "ota" && { isDropped: true }) });
  const note = (part: { path: string }, facts: Partial<LobbyFile>): unknown =>
    Object.assign(winners.get(keyOf(part)) ?? {}, facts);
  for (const part of maps.flatMap(({ parts }) => parts)) note(part, { hash: part.hash, isDropped: false });
  for (const { name, identity, parts } of units) {
    const weapons = parts
      .filter(({ what }) => what.startsWith("weapon "))
      .map((part) => ({ ...part, name: part.what.slice("weapon ".length) }));
    for (const part of identity)
      if (extensionOf(part.path) === "fbi")
        note(part, { unit: name, weapons: weapons.map((each) => each.name) });
    for (const weapon of weapons) {
      const sections = winners.get(keyOf(weapon))?.sections ?? [];
      if (!sections.some(([known]) => known === weapon.name))
        note(weapon, { sections: [...sections, [weapon.name, weapon.hash]] });
    }
  }
  return winners;
}

export function guessLobbyInputs(fingerprint: Fingerprint, other?: LobbyInputs): LobbyInputs {
  const bySource = groupBy(fingerprint.files, ({ source }) => source);
  const names = sortedBy(
    [...bySource.keys()],
    (name) => `${MOUNT_ORDER.indexOf(extensionOf(name)) + 1}${raiseCase(name)}`,
  );
  const folders = guessFolders(names, other);
  const winners = winnersOf(fingerprint, folders);
  const contentKeyOf = (file: LobbyFile): string => `${keyOf(file)} ${file.hash}`;
  const others = other?.sources ?? [];
  const known = groupBy(
    others.flatMap((source) => source.files.map((file) => ({ source, file }))),
    ({ file }) => contentKeyOf(file),
  );
  const namesakes = new Map(others.map((source) => [foldCase(source.name), source]));
  const ownNames = new Set(names.map(foldCase));
  const withUnits = new Set(
    fingerprint.units.flatMap(({ identity }) => identity.map(({ source }) => source)),
  );
  const lastWithUnits = names.findLastIndex((name) => withUnits.has(name));

  const above = new Set<string>();
  const sources = names.map((name, index): LobbySource => {
    const own = (bySource.get(name) ?? []).flatMap((file) => winners.get(keyOf(file)) ?? []);
    const holdersOf = (file: LobbyFile): LobbySource[] =>
      known.get(contentKeyOf(file))?.map(({ source }) => source) ?? [];
    const model =
      namesakes.get(foldCase(name)) ??
      own
        .slice(0, 1)
        .flatMap(holdersOf)
        .find(
          (source) =>
            !ownNames.has(foldCase(source.name)) && own.every((file) => holdersOf(file).includes(source)),
        );
    const isLoose = !MOUNT_ORDER.includes(extensionOf(name));
    const files = own.map((file): LobbyFile => {
      if (isLoose) return file;
      const same = known
        .get(contentKeyOf(file))
        ?.find((each) => each.file.unit ?? each.file.sections ?? each.file.stopsUnits)?.file;
      if (same && (same.sections?.length ?? 0) >= (file.sections?.length ?? 0) && (same.unit || !file.unit))
        return same;
      // An FBI that makes no unit, with no unit after it, is where the game stopped reading.
      return extensionOf(file.path) === "fbi" && !file.unit && index >= lastWithUnits
        ? { ...file, stopsUnits: true }
        : file;
    });
    const hidden = model?.files.filter((file) => above.has(keyOf(file))) ?? [];
    for (const file of own) above.add(keyOf(file));
    // Its order is the other side's, as far as that goes, and the units that the game reached come first.
    const order = new Map(model?.files.map((file, place) => [keyOf(file), place]));
    const placeOf = (file: LobbyFile): number =>
      order.get(keyOf(file)) ?? order.size + (file.stopsUnits ? 1 : 0);
    return { name, files: [...files, ...hidden].sort((a, b) => placeOf(a) - placeOf(b)) };
  });
  return { folders, sources: sources.filter(({ files }) => files.length > 0) };
}
