// Names and hashes of an install, with no game content and no path outside the game folder. docs/reference/compare.md has the layout.
import * as z from "zod/mini";
import { HpiError, withPlaceInErrors } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { extensionOf, withoutExtension } from "../bytes/paths.ts";
import type { Bytes, ByteSource } from "../bytes/source.ts";
import { decodeText } from "../bytes/text.ts";
import { distinct } from "../collections/collections.ts";
import { requireSize } from "../formats/hapi/limits.ts";
import { parseJson, requireShape, wholeNumber } from "../formats/json.ts";
import { DEFINITION_KINDS, type DefinitionKind } from "../game/definition-files.ts";
import { listedName } from "../game/definitions.ts";
import { fieldsOf } from "../game/field-values.ts";
import type { LoadedGame } from "../game/loaded-game.ts";
import { cachedAsync } from "../jobs/result-cache.ts";
import type { Work } from "../jobs/work.ts";
import { isInGameFolder } from "../layering/game-names.ts";
import type { InputFile } from "../layering/open-sources.ts";
import type { Profile } from "../layering/profiles.ts";
import type { Copy } from "../layering/source.ts";
import { comparedDefinitions } from "./definition-diff.ts";
import { hashCopies, hashOfText } from "./file-hashes.ts";
import {
  FINGERPRINT_FORMAT as FORMAT,
  FINGERPRINT_HEAD_BYTES,
  startsLikeFingerprint,
} from "../formats/fingerprint-mark.ts";
import { readLobbyInputs, type LobbyInputs } from "./lobby-inputs.ts";
import { Lobby, type LobbyItem, type LobbyItems, type LobbyPart } from "./lobby.ts";

const VERSION = 1;
const MAX_BYTES = 64 * 1024 * 1024;

export interface HashedFile {
  path: string;
  source: string;
  hash: string;
}

export interface HashedDefinition {
  kind: DefinitionKind;
  name: string;
  /** Of its keys and values, whatever their layout. */
  hash: string;
}

export interface Fingerprint extends LobbyItems {
  game: Profile["game"];
  files: HashedFile[];
  definitions: HashedDefinition[];
  /** Early fingerprints lack it. */
  lobby?: LobbyInputs;
}

/** Saved games, screenshots and the like are the player's own business. */
function isGameData({ source, file }: Copy, profile: Profile): boolean {
  return source.kind !== "loose" || isInGameFolder(file.path, profile);
}

export const takeFingerprint = cachedAsync(async (loaded: LoadedGame, work: Work): Promise<Fingerprint> => {
  const { files, profile } = loaded.game;
  const copies = files.sorted
    .map(({ copies: [winner] }) => winner)
    .filter((copy) => isGameData(copy, profile));
  const hashOf = await hashCopies(files, copies, work);
  const lobby = await readLobbyInputs(loaded.game, work);
  return {
    game: profile.game,
    files: copies.map((copy) => ({ path: copy.file.path, source: copy.source.name, hash: hashOf(copy) })),
    definitions: comparedDefinitions(loaded).map((definition) => {
      const fields = [...fieldsOf(definition)].map(([key, { value }]) => `${key}=${value};`);
      return {
        kind: definition.kind,
        name: listedName(definition),
        hash: hashOfText(fields.sort().join("")),
      };
    }),
    ...new Lobby(lobby).items(),
    lobby,
  };
});

const INDEX = wholeNumber(0);
const PARTS = z.array(z.tuple([z.string(), z.string(), INDEX]));
const ITEMS = z.array(z.tuple([z.string(), PARTS, PARTS]));
const LOBBY_FILE = z.object({
  path: z.string(),
  hash: z.string(),
  unit: z.optional(z.string()),
  weapons: z.optional(z.array(z.string())),
  sections: z.optional(z.array(z.tuple([z.string(), z.string()]))),
  isDropped: z.optional(z.boolean()),
  stopsUnits: z.optional(z.boolean()),
});
const LOBBY = z.object({
  folders: z.object({ units: z.string(), weapons: z.string(), download: z.string(), guis: z.string() }),
  sources: z.array(z.object({ name: z.string(), files: z.array(LOBBY_FILE) })),
});
const HEADING = z.object({ format: z.literal(FORMAT), version: z.int() });
const STORED = z.object({
  game: z.enum(["ta", "kingdoms"]),
  sources: z.array(z.string()),
  files: z.array(z.tuple([z.string(), z.string(), INDEX])),
  definitions: z.array(z.tuple([z.enum(DEFINITION_KINDS), z.string(), z.string()])),
  units: ITEMS,
  maps: ITEMS,
  lobby: z.optional(LOBBY),
});

const isOverride = ({ path }: LobbyPart): boolean => extensionOf(path) === "ovr";

export function writeFingerprint({ game, files, definitions, units, maps, lobby }: Fingerprint): Bytes {
  const sources = new Map(distinct(files.map(({ source }) => source)).map((name, index) => [name, index]));
  const places = new Map(files.map(({ path }, index) => [foldCase(path), index]));
  const partsOf = (parts: LobbyPart[]): z.infer<typeof PARTS> =>
    parts.map(({ what, hash, path }) => [what, hash, places.get(foldCase(path)) as number]);
  const itemsOf = (items: LobbyItem[]): z.infer<typeof ITEMS> =>
    items.map(({ name, identity, parts }) => [
      name,
      // Earlier releases expect an .ovr in place of the FBI.
      partsOf(identity.some(isOverride) ? identity.filter(isOverride) : identity),
      partsOf(parts),
    ]);
  const stored: z.infer<typeof STORED> = {
    game,
    sources: [...sources.keys()],
    files: files.map(({ path, hash, source }) => [path, hash, sources.get(source) as number]),
    definitions: definitions.map(({ kind, name, hash }) => [kind, name, hash]),
    units: itemsOf(units),
    maps: itemsOf(maps),
    lobby,
  };
  return new TextEncoder().encode(`${JSON.stringify({ format: FORMAT, version: VERSION, ...stored })}\n`);
}

/** Whether a file is meant to be one. */
export async function isFingerprint({ path, source }: InputFile): Promise<boolean> {
  return (
    extensionOf(path) === "json" ||
    startsLikeFingerprint(decodeText(await source.read(0, Math.min(source.size, FINGERPRINT_HEAD_BYTES))))
  );
}

export async function readFingerprint(path: string, source: ByteSource): Promise<Fingerprint> {
  requireSize(source.size, MAX_BYTES, `${path}: a fingerprint`);
  const damaged = (cause: string): HpiError =>
    new HpiError("damaged", `it is not a complete fingerprint, because ${cause}; ask for it again`, { path });
  const bytes = await source.read(0, source.size);
  const json = await withPlaceInErrors({ path }, () => parseJson(bytes));
  if (json === undefined) throw damaged("it is cut short or is not JSON in UTF-8");
  const version = HEADING.safeParse(json).data?.version;
  if (version === undefined) throw new HpiError("unsupported", "it is JSON, but not a fingerprint", { path });
  if (version !== VERSION)
    throw new HpiError(
      "version",
      `it is a fingerprint of version ${version}, and this release reads version ${VERSION}; update HPI Explorer`,
      { path },
    );
  const stored = requireShape(STORED, json, damaged);

  function itemAt<T>(items: T[], index: number): T {
    if (index >= items.length) throw damaged("it refers to a file or an archive that it does not list");
    return items[index];
  }
  const files = stored.files.map(([path, hash, index]) => ({
    path,
    hash,
    source: itemAt(stored.sources, index),
  }));
  const partsOf = (parts: z.infer<typeof PARTS>): LobbyPart[] =>
    parts.map(([what, hash, index]) => ({ ...itemAt(files, index), what, hash }));
  const byKey = new Map(files.map((file) => [foldCase(file.path), file]));
  function withUnitFile(part: LobbyPart): LobbyPart[] {
    const fbi = isOverride(part) && byKey.get(`${foldCase(withoutExtension(part.path))}.fbi`);
    return fbi
      ? [
          { ...fbi, what: "unit file" },
          { ...part, what: ".ovr file" },
        ]
      : [part];
  }
  const itemsOf = (items: z.infer<typeof ITEMS>): LobbyItem[] =>
    items.map(([name, identity, parts]) => ({
      name,
      identity: partsOf(identity).flatMap(withUnitFile),
      parts: partsOf(parts),
    }));
  const { lobby } = stored;
  const listed = { units: itemsOf(stored.units), maps: itemsOf(stored.maps) };
  return {
    game: stored.game,
    files,
    definitions: stored.definitions.map(([kind, name, hash]) => ({ kind, name, hash })),
    ...(lobby ? new Lobby(lobby).items() : listed),
    lobby,
  };
}
