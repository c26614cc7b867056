// Who builds whom. It is worked out once all the units are in the pack, so their order does not matter.
import { foldCase, isSameName } from "../../bytes/letter-case.ts";
import { baseName } from "../../bytes/paths.ts";
import { fieldValue } from "../../formats/tdf/tdf-document.ts";
import { withOnTop } from "../../game/base-game.ts";
import {
  hasSlot,
  readBuildMenus,
  type BuildMenus,
  type BuildOption,
  type MenuEntry,
  type MenuSlot,
} from "../../game/build-menus.ts";
import { mayBuild } from "../../game/computer-lists.ts";
import { effectiveDefinition, loadGame, type LoadedGame } from "../../game/loaded-game.ts";
import { buttonArtOf } from "../../game/references.ts";
import { sidesOf } from "../../game/sides.ts";
import { findTarget } from "../../game/target-finder.ts";
import { plannedArchive } from "../../layering/source.ts";
import { listOf } from "../../wording/format.ts";
import { addOwnFile } from "./carry-files.ts";
import { EntryGiver, keyOfLink, type Link } from "./entry-giver.ts";
import { buttonFile, downloadFiles, type NewEntry } from "./menu-files.ts";
import { addWritten, fileThere, findIn, type Carrying, type PackPlan } from "./pack.ts";

/** The stem of the download file by which a commander builds a unit until its own builder comes. */
const standInStem = (unit: string): string => `${unit}_commander`;

async function linksOf(owner: Carrying): Promise<Link[]> {
  const { choice, code, games, packing } = owner;
  const menus = await readBuildMenus(games[0], packing.work);
  const isThis = (name: string): boolean => isSameName(name, choice.name);
  const nameOf = (name: string): string => choice.renamedUnits?.get(foldCase(name)) ?? name;
  const listings = [...menus.buttons, ...menus.downloads].filter(hasSlot);
  const slotOf = (pair: Pick<Link, "builder" | "unit">): MenuSlot | undefined =>
    listings.findLast(
      ({ builder, name }) => isSameName(name, pair.unit) && isSameName(builder, pair.builder),
    );

  const links = menus.options.flatMap((option): Link[] => {
    if (!isThis(option.unit) && !isThis(option.builder)) return [];
    const { builder, unit, forComputer, hiddenBy } = option;
    const forPlayers = option.forPlayers || hiddenBy !== undefined;
    const link = { owner, original: unit, slot: slotOf(option), forPlayers, forComputer };
    const isOnPage = menus.buttons.some(
      (each) => isSameName(each.builder, builder) && isSameName(each.name, unit),
    );
    return [
      ...(isThis(unit) && !choice.clone?.builders ? [{ ...link, builder: nameOf(builder), unit: code }] : []),
      ...(isThis(builder) ? [{ ...link, builder: code, unit: nameOf(unit), isOnPage }] : []),
    ];
  });
  const asked = (choice.clone?.builders ?? []).map((builder): Link => {
    const slot = slotOf({ builder, unit: choice.name });
    return { owner, builder, unit: code, original: choice.name, slot, forPlayers: true, forComputer: true };
  });
  return [...links, ...asked];
}

export async function carryMenus(packing: PackPlan, units: Carrying[]): Promise<void> {
  const { into, beside, work, warnings } = packing;
  const files = [...packing.files.values()].map(({ file }) => file);
  const staged = await loadGame(withOnTop(into.game, [plannedArchive("pack", "pack.ufo", 1, files)]), work);
  const menus = await readBuildMenus(staged, work);
  const options = new Map(menus.options.map((option) => [keyOfLink(option), option]));
  const isUnitOf = (loaded: LoadedGame | undefined, name: string): boolean =>
    loaded !== undefined && effectiveDefinition(loaded, "unit", name) !== undefined;
  const isThere = (name: string): boolean => !into.hasBaseGame || isUnitOf(staged, name);

  const links = new Map<string, Link>();
  for (const owner of units)
    for (const link of await linksOf(owner))
      if (!links.has(keyOfLink(link)) || isSameName(link.unit, owner.code)) links.set(keyOfLink(link), link);
  // A clone is made in the open folder, so it gets its buttons there too. The game skips an entry that it cannot use.
  const isUsable = ({ builder, unit, owner }: Link): boolean =>
    [builder, unit].every((name) => isThere(name) || (owner.choice.clone && isUnitOf(beside, name)));
  // The staged game does not know a page's button for a unit that it lacks.
  const hasButton = (link: Link): boolean =>
    options.get(keyOfLink(link))?.forPlayers === true ||
    (link.isOnPage === true && !isUnitOf(staged, link.unit));
  const wanted = [...links.values()].filter(isUsable).filter((link) => {
    const option = options.get(keyOfLink(link));
    return (
      (link.forPlayers && !hasButton(link)) ||
      (link.forComputer && !option?.forComputer && mayBuild(staged, link.builder))
    );
  });

  const leaving = menus.options.filter(
    (option) =>
      isStandIn(option) &&
      [...links.values()].some(
        ({ builder, unit, forPlayers }) =>
          forPlayers &&
          isSameName(unit, option.unit) &&
          !isSameName(builder, option.builder) &&
          isUnitOf(staged, builder),
      ),
  );
  const withoutLeaving = (all: BuildMenus): BuildMenus => {
    const stays = ({ copy }: MenuEntry): boolean => !leaving.some((option) => option.copy.file === copy.file);
    return { ...all, slots: new Map([...all.slots].filter(([, claims]) => claims.some(stays))) };
  };
  const besideMenus = beside && withoutLeaving(await readBuildMenus(beside, work));
  const pages = into.hasBaseGame ? menus : (besideMenus ?? menus);
  const giver = new EntryGiver(packing, withoutLeaving(menus), pages, besideMenus);
  for (const { isOnPage, slot, builder } of links.values())
    if (isOnPage && slot) giver.reserve({ ...slot, builder });
  const entries = giver.giveAll(
    wanted.map((link) => ({
      ...link,
      forPlayers: link.forPlayers && !hasButton(link),
    })),
  );
  const canBuild = (link: Link): boolean =>
    isThere(link.builder) &&
    (options.get(keyOfLink(link))?.forPlayers === true || entries.get(keyOfLink(link))?.menu !== undefined);

  for (const owner of units) {
    const { code } = owner;
    const own = wanted.filter((link) => link.owner === owner && entries.has(keyOfLink(link)));
    await addEntries(
      owner,
      code,
      own.map((link) => [link, entries.get(keyOfLink(link)) as NewEntry]),
      staged,
    );

    const forPlayers = [...links.values()].filter((link) => link.forPlayers);
    const builders = forPlayers.filter(({ unit }) => isSameName(unit, code));
    const built = forPlayers.filter(({ builder }) => isSameName(builder, code));
    const isKnown = (name: string): boolean => owner.choice.from.some((loaded) => isUnitOf(loaded, name));
    const absent = (names: string[]): string[] => names.filter((name) => !isThere(name) && isKnown(name));
    const [noBuilders, notBuilt] = [
      absent(builders.map(({ builder }) => builder)),
      absent(built.map(({ unit }) => unit)),
    ];
    if (notBuilt.length > 0)
      warnings.push(
        `${code} builds ${listOf(notBuilt, 8)} only where ${packing.label} has ${notBuilt.length > 1 ? "them" : "it"}. Take ${notBuilt.length > 1 ? "them" : "it"} too.`,
      );

    const others = menus.options.filter(
      (option) =>
        option.forPlayers &&
        (isSameName(option.unit, code) || isSameName(option.builder, code)) &&
        !links.has(keyOfLink(option)) &&
        isUnitOf(staged, option.unit) &&
        isUnitOf(staged, option.builder),
    );
    const more = others.filter((option) => !isStandIn(option));
    if (more.length > 0)
      warnings.push(
        `Unlike in the source, ${listOf(
          more.map(({ builder, unit }) => `${builder} builds ${unit}`),
          5,
        )}.`,
      );

    const isBuilt = builders.some(canBuild) || others.some(({ unit }) => isSameName(unit, code));
    if (!isBuilt) await addStandIn(owner, builders, giver, staged);
    else if (noBuilders.length > 0)
      warnings.push(
        `${code} is built by ${listOf(noBuilders, 8)} too in its source, which ${packing.label} lacks.`,
      );
  }

  for (const { copy, builder, unit } of leaving) {
    packing.obsolete.push(copy.file.path);
    packing.changes.push(`${builder} no longer builds ${unit}, which has its own builder now.`);
  }
}

function isStandIn({ copy, unit }: BuildOption): boolean {
  return copy.source.kind === "draft" && isSameName(baseName(copy.file.path), `${standInStem(unit)}.tdf`);
}

/** A unit whose builders all stay behind goes to its side's commander. */
async function addStandIn(
  owner: Carrying,
  builders: Link[],
  giver: EntryGiver,
  staged: LoadedGame,
): Promise<void> {
  const { packing, code, choice } = owner;
  const sides = sidesOf(staged);
  if (builders.length === 0 || choice.clone?.builders) {
    const isCommander = sides.some((side) => isSameName(fieldValue(side, "commander") ?? "", code));
    if (!isCommander && !effectiveDefinition(packing.into, "unit", code))
      packing.warnings.push(`Nobody can build ${code} in ${packing.label} yet. Put it on a builder's menu.`);
    return;
  }
  const unit = effectiveDefinition(staged, "unit", code);
  const ownSide = (unit && fieldValue(unit.section, "Side")) ?? "";
  const side = sides.find((each) => isSameName(fieldValue(each, "name") ?? "", ownSide));
  const builder = side && fieldValue(side, "commander");
  const link = builder && { ...builders[0], owner, builder, slot: undefined };
  const entry = link && giver.giveAll([link]).get(keyOfLink(link));
  const names = listOf(builders.map((each) => each.builder));
  const isFull = builders.some((each) => effectiveDefinition(staged, "unit", each.builder));
  const why = isFull ? `there is no room on ${names}` : `${packing.label} lacks ${names}`;
  if (entry) {
    await addEntries(owner, standInStem(code), [[link, entry]], staged);
    packing.warnings.push(`The commander, ${builder}, builds ${code}, because ${why}.`);
  } else if (isFull && !choice.clone)
    packing.failures.push({ name: code, reason: `nobody could build it, because ${why}` });
  else
    packing.warnings.push(
      `Nobody can build ${code}, because ${why}. Take its builder too, or put it on a menu.`,
    );
}

async function addEntries(
  owner: Carrying,
  stem: string,
  entries: [Link, NewEntry][],
  staged: LoadedGame,
): Promise<void> {
  const { packing, games } = owner;
  const { into, beside, work } = packing;
  const besideEntries = beside ? (await readBuildMenus(beside, work)).downloads : [];
  /** The file that these entries come from may be hidden, if it holds no others. */
  const isFree = (path: string): boolean =>
    !fileThere(packing, path) &&
    besideEntries
      .filter(({ copy }) => isSameName(copy.file.path, path))
      .every(({ builder, name }) =>
        entries.some(([link]) => keyOfLink(link) === keyOfLink({ builder, unit: name })),
      );
  for (const { path, bytes } of downloadFiles(
    into,
    stem,
    entries.map(([, entry]) => entry),
    isFree,
  ))
    addWritten(packing, "build menu", path, bytes);

  for (const [{ unit, original, owner: from }, { menu }] of entries) {
    const { path } = buttonArtOf(unit);
    const isOwn = isSameName(unit, from.code);
    if (menu === 0 || packing.files.has(foldCase(path)) || (!isOwn && fileThere(packing, path))) continue;
    if (!isOwn && into.hasBaseGame && !effectiveDefinition(staged, "unit", unit)) continue;
    const art = await findIn({ games }, (loaded) => findTarget(buttonArtOf(original), loaded, work));
    if (art && isSameName(unit, original)) {
      await addOwnFile(packing, "button", path, art.copy);
      continue;
    }
    if (art) packing.used.add(art.copy.file);
    const bytes = await findIn({ games }, (loaded) => buttonFile(loaded, original, unit, work));
    if (bytes) addWritten(packing, "button", path, bytes);
    else if (isOwn)
      packing.warnings.push(`The button of ${unit} is blank, because it has no button art and no picture.`);
  }
}
