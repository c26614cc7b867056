import { foldCase } from "../../bytes/letter-case.ts";
import { groupBy } from "../../collections/collections.ts";
import { findSection } from "../../formats/tdf/tdf-document.ts";
import { definitionKey, definitionKindOf } from "../../game/definition-files.ts";
import type { Definition, DefinitionFile } from "../../game/definitions.ts";
import { lacksOnlyCopyright, whyDropped } from "../../game/dropped-units.ts";
import { labelOfUnit, type LoadedGame } from "../../game/loaded-game.ts";
import { firstWithoutUnitInfo } from "../../game/load-failures.ts";
import { unitFilePath } from "../../game/references.ts";
import { STOCK } from "../../layering/profiles.ts";
import type { Copy } from "../../layering/source.ts";
import { listOf } from "../../wording/format.ts";
import type { RawFinding } from "../finding.ts";
import { firstSyntaxError, syntaxErrorAround } from "../syntax-causes.ts";

export function findDroppedUnits(loaded: LoadedGame): RawFinding[] {
  return [...rejectedFiles(loaded), ...madeForStockGame(loaded)];
}

/** An add-on whose units all lie in the stock game's folder, which this profile has renamed. */
function madeForStockGame({ game: { files, profile }, read, isOfficial }: LoadedGame): RawFinding[] {
  if (foldCase(profile.folders.units) === STOCK.folders.units) return [];
  const inUse = new Set(read.unit.map(({ copy }) => copy.source));
  const unread = files.listing(({ key }) => definitionKindOf(key, STOCK) === "unit", STOCK.folders.units);
  return [...groupBy(unread, ({ source }) => source)]
    .filter(([source]) => !isOfficial(source) && !inUse.has(source))
    .map(([source, own]) => ({
      subject: `folder ${source.id}`,
      severity: "warning",
      message: `${profile.name} reads units only from ${profile.folders.units}, so ${listOf(own.map(({ file }) => file.path))} of ${source.name} will not load.`,
      advice: `Use a version that is made for ${profile.name}, or switch it off.`,
      places: own.map((copy) => ({ copy })),
    }));
}

function rejectedFiles(loaded: LoadedGame): RawFinding[] {
  const { read, units, game } = loaded;
  const accepted = new Set(units);
  const stop = firstWithoutUnitInfo(read.unit);
  const byCopy = new Map(
    loaded.definitions.listed.filter(({ kind }) => kind === "unit").map((file) => [file.copy, file]),
  );
  return read.unit.flatMap((file, index): RawFinding[] => {
    const { copy, document, definitions } = file;
    const isNamedForUnit = definitions.some(
      ({ name }) => foldCase(unitFilePath(name, game.profile)) === foldCase(copy.file.path),
    );
    if (accepted.has(file)) return isNamedForUnit ? [] : withOtherStats(definitions[0], byCopy, loaded);
    if (document.error) return [];
    const section = findSection(document, "UNITINFO");
    if (!section)
      return [{ ...withoutUnitInfo(file), details: file === stop ? lostAfter(index, loaded) : [] }];
    const reasons = whyDropped(file, game.profile);
    const because = listOf(reasons.map(({ reason }) => reason));
    const name = definitions.at(0)?.name;
    const label = name ? labelOfUnit(loaded, name) : `of ${copy.file.path}`;
    return [
      {
        subject: copy.file.path,
        severity: "error",
        message:
          name && loaded.inUse.has(definitionKey("unit", name))
            ? `The game drops ${copy.file.path}, because ${because}. The unit ${label} appears only because another file has its UnitName.`
            : `The unit ${label}${name && !isNamedForUnit ? ` of ${copy.file.path}` : ""} never appears in the game, because ${because}.`,
        advice: reasons.map(({ advice }) => advice).join(" "),
        places: reasons.map(({ line }) => ({ copy, line })),
        pattern: reasons.map(({ key }) => key).join(),
        isFixable: lacksOnlyCopyright(reasons),
        cause: reasons.map(({ key }) => syntaxErrorAround(document, section, key)).find(Boolean),
      },
    ];
  });
}

/** The file of a unit's name is there, but is not about that unit. */
function withOtherStats(
  unit: Definition,
  listed: Map<Copy, DefinitionFile>,
  loaded: LoadedGame,
): RawFinding[] {
  const copy = loaded.game.files.winner(unitFilePath(unit.name, loaded.game.profile));
  const file = copy && listed.get(copy);
  if (!copy || file?.definitions.some(({ name }) => foldCase(name) === foldCase(unit.name))) return [];
  return [
    {
      subject: `stats ${unit.copy.file.path}`,
      severity: "error",
      message: `The unit ${labelOfUnit(loaded, unit.name)} does not get the stats in ${unit.copy.file.path}: the game reads them from ${copy.file.path}, which does not define it.`,
      advice: "Give each unit's file the name of its UnitName.",
      places: [unit, { copy }],
      cause: file && (firstSyntaxError(file.document) ?? copy.file),
    },
  ];
}

function lostAfter(index: number, loaded: LoadedGame): string[] {
  return loaded.read.unit
    .slice(index)
    .flatMap(({ definitions }) => definitions)
    .filter(({ name }) => !loaded.inUse.has(definitionKey("unit", name)))
    .map(({ name }) => `${labelOfUnit(loaded, name)} is listed after it`);
}

function withoutUnitInfo({ copy, document }: DefinitionFile): RawFinding {
  const { path, size } = copy.file;
  const common = { subject: path, places: [{ copy }] };
  if (size === 0) {
    return {
      ...common,
      severity: "warning",
      message: `${path} is empty, so it defines no unit. One analysis says that the game then drops every unit that is listed after it. Another also says that the game goes on reading.`,
      advice:
        "Mods do this to remove a unit. It is safer to keep the unit's file and take it off the build menus.",
    };
  }
  const cause = firstSyntaxError(document);
  return {
    ...common,
    severity: "error",
    message: `${cause ? "The file is left with" : `${path} has`} no [UNITINFO], so the game drops it and every unit that is listed after it.`,
    advice: "Put its keys in a [UNITINFO] section, or remove the file.",
    cause,
  };
}
