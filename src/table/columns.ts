// The columns of a table: one for each key, and some that are worked out.
import { foldCase } from "../bytes/letter-case.ts";
import { getOrCreate } from "../collections/collections.ts";
import { readBuildTree } from "../game/build-tree.ts";
import type { DefinitionKind } from "../game/definition-files.ts";
import type { Definition } from "../game/definitions.ts";
import {
  fieldInfoOf,
  forEachField,
  isNumberText,
  locateField,
  numberOf,
  readNumber,
} from "../game/field-values.ts";
import type { LoadedGame } from "../game/loaded-game.ts";
import {
  damagePerSecondOf,
  healthPerMetal,
  kindOfUnit,
  speedOf,
  unitDamagePerSecond,
  unitRange,
} from "../game/unit-figures.ts";
import type { Work } from "../jobs/work.ts";

export interface ColumnInfo {
  /** A key, or the name of a derived figure. Filters and CSV files use it. */
  id: string;
  title: string;
  meaning?: string;
  /** Only a key can be edited. */
  isKey: boolean;
  type: "text" | "int" | "float";
}

export interface Column extends ColumnInfo {
  /** As it is written. */
  textOf: (definition: Definition) => string | undefined;
  /** As the game reads it, so an absent key has its default. */
  numberOf: (definition: Definition) => number | undefined;
}

/** The keys that definitions have, by key in lower case. `type` is what all of its values look like. */
export function keysIn(definitions: readonly Definition[]): Map<string, Pick<ColumnInfo, "id" | "type">> {
  const keys = new Map<string, Pick<ColumnInfo, "id" | "type">>();
  for (const definition of definitions) {
    forEachField(definition, (id, value) => {
      const key = getOrCreate(keys, foldCase(id), () => ({ id, type: "int" as const }));
      if (key.type !== "text" && !/^-?\d*$/.test(value)) key.type = isNumberText(value) ? "float" : "text";
    });
  }
  return keys;
}

/** `guess` holds where nothing is known of the key, as with all of Kingdoms'. */
export function keyColumn(
  { game }: LoadedGame,
  kind: DefinitionKind,
  key: string,
  guess: ColumnInfo["type"],
): Column {
  const info = game.profile.game === "ta" ? fieldInfoOf(kind, key) : undefined;
  const id = info && !key.includes(".") ? info.key : key;
  const textOf = (definition: Definition): string | undefined => locateField(definition, id).field?.value;
  return {
    id,
    title: id,
    meaning: info && (info.unit ? `${info.meaning} (${info.unit})` : info.meaning),
    isKey: true,
    type: info?.type === "flag" ? "int" : (info?.type ?? guess),
    textOf,
    numberOf: (definition) => (info ? numberOf(definition, id) : readNumber(textOf(definition) ?? "")),
  };
}

type Figure<T> = (definition: Definition) => T | undefined;

function textColumn(id: string, title: string, meaning: string, textOf: Figure<string>): Column {
  return { id, title, meaning, isKey: false, type: "text", textOf, numberOf: () => undefined };
}

function numberColumn(id: string, title: string, meaning: string, figureOf: Figure<number>): Column {
  const rounded: Figure<number> = (definition) => {
    const figure = figureOf(definition);
    return figure === undefined ? undefined : Math.round(figure * 100) / 100;
  };
  const textOf: Figure<string> = (definition) => rounded(definition)?.toString();
  return { id, title, meaning, isKey: false, type: "float", textOf, numberOf: rounded };
}

const DPS_TITLE = "Damage per second";

export async function derivedColumns(
  loaded: LoadedGame,
  kind: DefinitionKind,
  work: Work,
): Promise<Column[]> {
  const places = [
    textColumn("source", "Source", "The archive that it comes from", ({ copy }) => copy.source.name),
    textColumn("path", "File", "The file that defines it", ({ copy }) => copy.file.path),
  ];
  if (loaded.game.profile.game !== "ta" || kind === "feature") return places;
  if (kind === "weapon")
    return [
      numberColumn("dps", DPS_TITLE, "Default damage × burst ÷ reload time", damagePerSecondOf),
      ...places,
    ];

  const builders = new Map<Definition, string[]>();
  for (const [builder, units] of (await readBuildTree(loaded, "forPlayers", work)).builds)
    for (const unit of units) getOrCreate(builders, unit, () => []).push(builder.name);
  return [
    textColumn("kind", "Kind", "Building, aircraft, hovercraft, ship, submarine, kbot or vehicle", (unit) =>
      kindOfUnit(loaded, unit),
    ),
    numberColumn("speed", "Speed", "MaxVelocity × 30 (pixels/s)", speedOf),
    numberColumn(
      "dps",
      DPS_TITLE,
      "Of its weapons together, without those that paralyse, stockpile, intercept or fire on command",
      (unit) => unitDamagePerSecond(loaded, unit),
    ),
    numberColumn("range", "Range", "Of the weapon that reaches farthest (pixels)", (unit) =>
      unitRange(loaded, unit),
    ),
    numberColumn("healthPerMetal", "Health per metal", "MaxDamage ÷ BuildCostMetal", healthPerMetal),
    textColumn("builders", "Builders", "The units that offer it to players", (unit) =>
      builders.get(unit)?.join(" "),
    ),
    ...places,
  ];
}

const DEFAULT_COLUMNS = {
  ta: {
    unit: "Name Side kind BuildCostMetal BuildCostEnergy BuildTime MaxDamage speed dps range source",
    weapon: "name ID DAMAGE.default reloadtime burst dps range areaofeffect source",
    feature: "description metal energy damage footprintx footprintz blocking reclaimable source",
  },
  kingdoms: {
    unit: "name side buildcost buildtime maxdamage maxvelocity WEAPON1.DAMAGE.default WEAPON1.range source",
    weapon: "name DAMAGE.default reloadtime range source",
    feature: "description damage footprintx footprintz blocking source",
  },
};

export function defaultColumnIds({ game }: LoadedGame, kind: DefinitionKind): string[] {
  return DEFAULT_COLUMNS[game.profile.game][kind].split(" ");
}
