import { foldCase } from "../../bytes/letter-case.ts";
import { baseName, withoutExtension } from "../../bytes/paths.ts";
import { fieldValue, tdfNumber } from "../../formats/tdf/tdf-document.ts";
import { excerpt } from "../../formats/tdf/tdf-problems.ts";
import { inspectAsset, inspectUsedAssets } from "../../game/asset-facts.ts";
import { describeSlot, hasSlot, isInRange, readBuildMenus, type Listing } from "../../game/build-menus.ts";
import { definitionKey } from "../../game/definition-files.ts";
import { isNumberText } from "../../game/field-values.ts";
import { effectiveDefinition, labelOfUnit, type LoadedGame } from "../../game/loaded-game.ts";
import { FIRST_MENU, LAST_MENU } from "../../game/menu-pages.ts";
import { buttonArtOf } from "../../game/references.ts";
import { rosterTest, sidesOf } from "../../game/sides.ts";
import type { Work } from "../../jobs/work.ts";
import type { Copy } from "../../layering/source.ts";
import { asUnit } from "../affected.ts";
import type { RawFinding } from "../finding.ts";
import { firstSyntaxError } from "../syntax-causes.ts";

export async function findEntriesOutOfRange(loaded: LoadedGame, work: Work): Promise<RawFinding[]> {
  const menus = await readBuildMenus(loaded, work);
  const isUnit = rosterTest(loaded);
  return menus.downloads
    .filter(hasSlot)
    .filter((entry) => isUnit(entry.builder) && isUnit(entry.name) && !isInRange(entry, menus))
    .map((entry) => ({
      subject: `${entry.copy.file.path} ${entry.builder} ${entry.name}`,
      severity: "warning",
      message: `The button of ${labelOfUnit(loaded, entry.name)} on ${labelOfUnit(loaded, entry.builder)} has ${describeSlot(entry)}, which is on no page.`,
      advice: `Use a MENU from ${FIRST_MENU} to ${LAST_MENU}, and a BUTTON from 0 to ${menus.buttonCount(entry.builder, entry.menu) - 1}.`,
      places: [entry],
      affected: [asUnit(entry)],
      cause: syntaxErrorIn(loaded, entry.copy),
    }));
}

/** A comma or a letter in a MENU or a BUTTON that still lands on a page. */
export async function findMisreadSlots(loaded: LoadedGame, work: Work): Promise<RawFinding[]> {
  const menus = await readBuildMenus(loaded, work);
  return menus.downloads.filter(hasSlot).flatMap((entry) =>
    (["menu", "button"] as const).flatMap((part): RawFinding[] => {
      const field = entry.fields?.[part];
      if (!field || isNumberText(field.value) || !isInRange(entry, menus)) return [];
      return [
        {
          subject: `${entry.copy.file.path} ${entry.builder} ${entry.name} ${part}`,
          severity: "warning",
          message: `In the menu entry of ${labelOfUnit(loaded, entry.name)}, the game reads ${field.key}=${excerpt(field.value)} as ${entry[part]}.`,
          advice: "Write only digits.",
          places: [{ copy: entry.copy, line: field.line }],
          affected: [asUnit(entry)],
          cause: syntaxErrorIn(loaded, entry.copy),
        },
      ];
    }),
  );
}

function syntaxErrorIn({ downloads }: LoadedGame, copy: Copy): object | undefined {
  const document = downloads.find((file) => file.copy === copy)?.document;
  return document && firstSyntaxError(document);
}

/** Without the base game, one of its builders may offer the unit. */
export async function findUnbuildableUnits(loaded: LoadedGame, work: Work): Promise<RawFinding[]> {
  if (!loaded.hasBaseGame) return [];
  const { options, downloads } = await readBuildMenus(loaded, work);
  const entries = new Map(downloads.map((entry) => [foldCase(entry.name), entry]));
  const offered = new Set(
    options
      .filter(
        ({ builder, unit }) =>
          foldCase(builder) !== foldCase(unit) && effectiveDefinition(loaded, "unit", builder),
      )
      .map(({ unit }) => foldCase(unit)),
  );
  for (const side of sidesOf(loaded)) offered.add(foldCase(fieldValue(side, "commander") ?? ""));
  let faulty: Map<string, object | undefined> | undefined;
  return [...loaded.inUse.values()]
    .filter(
      ({ kind, name, section }) =>
        kind === "unit" &&
        !offered.has(foldCase(name)) &&
        tdfNumber(fieldValue(section, "Downloadable") ?? "") !== 0,
    )
    .map((unit) => ({
      subject: unit.name,
      severity: "warning",
      message: `No one can build ${labelOfUnit(loaded, unit.name)}: it is marked Downloadable, and no builder has a menu entry for it.`,
      advice: entries.has(foldCase(unit.name))
        ? "In its menu entry, make UNITMENU name a builder of the game."
        : `Add ${loaded.game.profile.folders.download}/${unit.name}.tdf, with a UNITMENU that names a builder of the game.`,
      places: [unit, entries.get(foldCase(unit.name)) ?? []].flat(),
      pattern: "",
      cause: (faulty ??= namesInFaultyMenus(loaded)).get(foldCase(unit.name)),
    }));
}

/** By the file's own name, which is mostly the unit's. */
function namesInFaultyMenus({ downloads }: LoadedGame): Map<string, object | undefined> {
  return new Map(
    downloads.map(({ copy, document }) => [
      foldCase(withoutExtension(baseName(copy.file.path))),
      firstSyntaxError(document),
    ]),
  );
}

/** An add-on's button is in a file of its own, and a page's buttons are in the GAF of the page's name. */
export async function findMissingButtons(loaded: LoadedGame, work: Work): Promise<RawFinding[]> {
  const { game, hasBaseGame, isOfficial } = loaded;
  const { downloads, buttons } = await readBuildMenus(loaded, work);
  const assets = await inspectUsedAssets(loaded, work);
  const entriesOf = async (path: string): Promise<ReadonlySet<string> | undefined> => {
    const file = game.files.winner(path)?.file;
    return file && (assets.get(file) ?? (await inspectAsset(file, work))).names;
  };
  const found = new Map<string, RawFinding>();
  async function look(listing: Listing, paths: string[]): Promise<void> {
    const { name, copy } = listing;
    if (!loaded.inUse.has(definitionKey("unit", name)) || found.has(foldCase(name))) return;
    const own = game.files.winner(paths[0]);
    // A file that cannot be read is another rule's.
    if (own ? !(await entriesOf(paths[0])) : !hasBaseGame) return;
    for (const path of paths) if ((await entriesOf(path))?.has(foldCase(name))) return;
    const others = [...((await entriesOf(paths[0])) ?? [])];
    found.set(foldCase(name), {
      subject: name,
      severity: "warning",
      message: `The button of ${labelOfUnit(loaded, name)} has no picture: ${own ? `${own.file.path} has no entry ${name}${others.length === 1 ? `, only ${others[0]}` : ""}` : `there is no ${paths[0]}`}.`,
      advice: own
        ? `Name the entry ${name}.`
        : `Add that file, with an entry ${name} of three frames, 64 × 64.`,
      affected: [asUnit(listing)],
      pattern: own ? "no entry" : "no file",
      places: own && !isOfficial(own.source) ? [{ copy: own }, listing] : [{ copy, line: listing.line }],
    });
  }
  const isUnit = rosterTest(loaded);
  for (const entry of downloads.filter(hasSlot).filter(({ builder }) => isUnit(builder)))
    await look(entry, [buttonArtOf(entry.name).path]);
  for (const button of hasBaseGame ? buttons.filter(({ copy }) => !isOfficial(copy.source)) : [])
    await look(button, [
      `anims/${withoutExtension(baseName(button.copy.file.path))}.gaf`,
      "anims/commongui.gaf",
    ]);
  return [...found.values()];
}
