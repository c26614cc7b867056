import { foldCase } from "../bytes/text.ts";
import type { Work } from "../formats/hapi/runner.ts";
import { isIgnoredLoose } from "../layering/explain-winner.ts";
import { isBaseArchive } from "../layering/game-names.ts";
import type { Game } from "../layering/mount-game.ts";
import type { Copy, Source } from "../layering/source.ts";
import type { DefinitionKind } from "./definition-files.ts";
import { readDefinitions, type DefinitionFile, type Definitions } from "./definitions.ts";
import { readDocuments, type GameDocument } from "./documents.ts";
import { whyDropped } from "./dropped-units.ts";
import { isDownloadFile } from "./references.ts";
import { fillWeaponSlots, type WeaponSlots } from "./weapon-slots.ts";

export interface TextFile {
  copy: Copy;
  document: GameDocument;
}

/** What the game would load from a folder. */
export interface Install {
  game: Game;
  definitions: Definitions;
  /** The files that it reads, in the order that it reads them. */
  read: Record<DefinitionKind, DefinitionFile[]>;
  downloads: TextFile[];
  ignoredLoose: DefinitionFile[];
  /** Those of `read.unit` that become units. */
  units: DefinitionFile[];
  weapons: WeaponSlots;
  /** Without it, nobody can tell what is missing. */
  hasBaseGame: boolean;
  isStock: (source: Source) => boolean;
}

const NO_DEFINITIONS: Definitions = { listed: [], byName: new Map() };

/** Of Kingdoms, only the archives are judged, so nothing is read. */
export async function readInstall(game: Game, work: Work): Promise<Install> {
  const { files, profile, layers } = game;
  const isTa = profile.game === "ta";
  const definitions = isTa ? await readDefinitions(game, work) : NO_DEFINITIONS;
  await work.job.pause();
  const menus = isTa ? files.listing(({ key }) => isDownloadFile(key, profile)) : [];
  const documents = await readDocuments(
    menus.map(({ file }) => file),
    work,
  );

  const readOf = (wanted: DefinitionKind): DefinitionFile[] =>
    definitions.listed.filter(({ kind, copy }) => kind === wanted && !isIgnoredLoose(game, copy));
  const read = { unit: readOf("unit"), weapon: readOf("weapon"), feature: readOf("feature") };
  const stock = new Set(game.sources.filter((source) => isBaseArchive(source, profile)));
  return {
    game,
    definitions,
    read,
    downloads: menus.map((copy, index) => ({ copy, document: documents[index] })),
    ignoredLoose: definitions.listed.filter(({ copy }) => isIgnoredLoose(game, copy)),
    units: read.unit.filter((file) => file.definitions.length > 0 && whyDropped(file, profile).length === 0),
    weapons: fillWeaponSlots(read.weapon.flatMap((file) => file.definitions)),
    hasBaseGame: layers.some(({ source }) => foldCase(source.name) === "totala1.hpi"),
    isStock: (source) => stock.has(source),
  };
}

export function textFilesOf({ read, downloads }: Install): TextFile[] {
  return [...read.unit, ...read.weapon, ...read.feature, ...downloads];
}
