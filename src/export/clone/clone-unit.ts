// A new unit that starts as a copy of another. It keeps the original's model and sounds.
import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { decodeText } from "../../bytes/text.ts";
import { distinct } from "../../collections/collections.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import { applyEdits, fieldEdit, requireSettable } from "../../formats/tdf/edit-tdf.ts";
import { fieldValue } from "../../formats/tdf/tdf-document.ts";
import {
  describeSlot,
  hasSlot,
  isListFull,
  readBuildMenus,
  slotGiver,
  type BuildMenus,
  type MenuSlot,
} from "../../game/build-menus.ts";
import { findDefinition, type Definition } from "../../game/definitions.ts";
import { readDocuments } from "../../game/documents.ts";
import { numberOf } from "../../game/field-values.ts";
import { effectiveDefinition, loadStatusOf, type LoadedGame } from "../../game/loaded-game.ts";
import { FIRST_MENU, menuPageAt } from "../../game/menu-pages.ts";
import { buttonArtOf, unitFilePath } from "../../game/references.ts";
import { withoutProgress, type Work } from "../../jobs/work.ts";
import { filesOf } from "../../layering/merged-files.ts";
import type { MountedGame } from "../../layering/mount-game.ts";
import type { Source } from "../../layering/source.ts";
import { countOf, listOf } from "../../wording/format.ts";
import { buttonFile, downloadFiles } from "../packages/package-menus.ts";
import { safeName } from "../safe-paths.ts";
import { copyWeapons, copyWreck, warnOfSpecialDamage } from "./clone-definitions.ts";
import type { Clone, CloneRequest, Cloning } from "./cloning.ts";

/** A button's name holds 16 bytes. */
const MAX_CODE_LENGTH = 15;
const NAME_KEYS = /^(german|french|italian|spanish|japanese|piglatin)?name$/i;

const isSame = (a: string, b: string): boolean => foldCase(a) === foldCase(b);

/** Those that have a button for it. */
export function buildersOf({ options }: BuildMenus, unit: string): string[] {
  return options
    .filter((option) => isSame(option.unit, unit) && (option.forPlayers || option.hiddenBy))
    .map(({ builder }) => builder);
}

export async function cloneUnit(
  loaded: LoadedGame,
  original: Definition,
  request: CloneRequest,
  work: Work,
): Promise<Clone> {
  const { code } = request;
  const { game } = loaded;
  if (game.profile.game !== "ta")
    throw new HpiError("unsupported", "Only units of Total Annihilation can be cloned.");
  requireFreeCode(loaded, code);
  const cloning: Cloning = {
    loaded,
    original,
    code,
    fields: new Map(),
    files: [],
    done: [],
    warnings: [],
    work: withoutProgress(work),
  };
  const { files, done, warnings } = cloning;
  for (const { name } of unmountedWithUnit(game, code))
    warnings.push(
      `${name}, which is not mounted, has a unit ${code} too. With both on, one would hide the other.`,
    );

  for (const [what, folder, extension] of [
    ["script", "scripts", "cob"],
    ["picture", game.profile.folders.unitpics, "pcx"],
  ]) {
    if (
      !(await copyFile(cloning, `${folder}/${original.name}.${extension}`, `${folder}/${code}.${extension}`))
    )
      warnings.push(
        `It has no ${what}, because ${folder}/${original.name}.${extension} is not among the files.`,
      );
  }
  const button = await buttonFile(loaded, original.name, code, work);
  if (button) files.push({ path: buttonArtOf(code).path, bytes: button });
  else
    warnings.push(
      `Its button is blank, because neither a button nor a picture of ${original.name} is among the files.`,
    );
  await addMenus(cloning, request.builders);
  if (request.copiesWeapons) await copyWeapons(cloning);
  if (request.copiesWreck) await copyWreck(cloning);
  else if (fieldValue(original.section, "Corpse"))
    done.push(`It shares the wreck of ${original.name}, so it is resurrected as ${original.name}.`);
  warnOfSpecialDamage(cloning);
  await addUnitFile(cloning, request.name?.trim());

  const taken = files.find(({ path }) => game.files.find(path));
  if (taken) throw new HpiError("bad-name", `${code} is taken: there is a file ${taken.path} already.`);
  return { files, done, warnings };
}

function requireFreeCode({ definitions }: LoadedGame, code: string): void {
  const why = !/^[a-z0-9]+$/i.test(code)
    ? "A unit's code has only the letters A to Z and digits."
    : code.length > MAX_CODE_LENGTH
      ? `A unit's code has ${MAX_CODE_LENGTH} characters at most, because a button's name cannot be longer.`
      : safeName(`${code}.fbi`) !== `${code}.fbi`
        ? `Windows allows no file named ${code}.`
        : findDefinition(definitions, "unit", code) &&
          `${code} is taken: there is a unit of that code already.`;
  if (why) throw new HpiError("bad-name", why);
}

/** But for an earlier build of the draft, which that stands in for. */
function unmountedWithUnit({ off, skipped, sources, profile }: MountedGame, code: string): Source[] {
  const draftName = foldCase(sources.find(({ kind }) => kind === "draft")?.name ?? "");
  return [...off, ...skipped.map(({ source }) => source)].filter(
    (source) => foldCase(source.name) !== draftName && filesOf(source).find(unitFilePath(code, profile)),
  );
}

async function copyFile({ loaded, files, work }: Cloning, from: string, path: string): Promise<boolean> {
  const copy = loaded.game.files.winner(from);
  if (copy) files.push({ path, bytes: await readFile(copy.file, work) });
  return copy !== undefined;
}

async function addUnitFile(
  { loaded, original, code, fields, files, done, warnings, work }: Cloning,
  name: string | undefined,
): Promise<void> {
  const { section, copy } = original;
  fields.set("UnitName", code).set("Downloadable", "1");
  if (!fieldValue(section, "Objectname")) fields.set("Objectname", original.name);
  if (name) fields.set("Name", name);
  for (const { key, value } of section.fields) {
    if (name && NAME_KEYS.test(key)) fields.set(key, name);
    if (/^ai_(weight|limit)$/i.test(key))
      fields.set(
        key,
        value.replace(/\S+/g, (word) => (isSame(word, original.name) ? code : word)),
      );
  }
  const [[document], bytes] = [await readDocuments([copy.file], work), await readFile(copy.file, work)];
  const changes = [
    ...new Map([...fields].map(([key, value]) => [foldCase(key), { section, key, value }])).values(),
  ];
  for (const change of changes) requireSettable(document, change);
  const edits = changes.map(({ key, value }) => fieldEdit(decodeText(bytes), section, key, value));
  files.unshift({ path: unitFilePath(code, loaded.game.profile), bytes: applyEdits(bytes, edits) });
  done.unshift(`Made ${code} from ${original.name}, with the same model and sounds.`);
  const { loads, why } = loadStatusOf(loaded, original);
  if (!loads)
    warnings.push(`The game does not load ${original.name}, and may not load its clone: ${why ?? ""}.`);
}

async function addMenus(cloning: Cloning, wanted: string[] | undefined): Promise<void> {
  const { loaded, original, code, files, done, warnings, work } = cloning;
  const menus = await readBuildMenus(loaded, work);
  const freeSlot = slotGiver(menus.slots, menus);
  const { profile } = loaded.game;
  const entries: (MenuSlot & { name: string })[] = [];
  const own = [...menus.buttons, ...menus.downloads]
    .filter(hasSlot)
    .filter(({ name }) => isSame(name, original.name));
  for (const builder of distinct(
    (wanted ?? buildersOf(menus, original.name)).flatMap((name) =>
      requireBuilder(loaded, name, wanted !== undefined),
    ),
  )) {
    const slot = isListFull(menus, builder, profile)
      ? undefined
      : freeSlot(builder, own.find((each) => isSame(each.builder, builder))?.menu ?? FIRST_MENU + 1);
    if (slot) entries.push({ ...slot, name: code });
    else
      warnings.push(
        `${builder} cannot build it, because ${isListFull(menus, builder, profile) ? `its list is full, at ${profile.buildListLimit} units` : "its menu has no free button"}.`,
      );
  }
  if (entries.length > 0)
    done.push(
      `Gave it a button on ${listOf(
        entries.map((slot) => `${slot.builder} (${describeSlot(slot)})`),
        20,
      )}.`,
    );
  else warnings.push("Nobody can build it yet. Put it on a builder's menu.");

  const inherited = menus.downloads.filter(hasSlot).filter(({ builder }) => isSame(builder, original.name));
  files.push(
    ...downloadFiles(loaded, code, [...entries, ...inherited.map((entry) => ({ ...entry, builder: code }))]),
  );
  const pages = menus.pages.flatMap(({ copy }) => {
    const page = menuPageAt(foldCase(copy.file.path), loaded);
    return page && isSame(page.builder, original.name) ? page.page : [];
  });
  if (pages.length + inherited.length === 0) return;
  const { guis } = loaded.game.profile.folders;
  for (const page of pages)
    for (const [folder, extension] of [
      [guis, "gui"],
      ["anims", "gaf"],
    ])
      await copyFile(
        cloning,
        `${folder}/${original.name}${page}.${extension}`,
        `${folder}/${code}${page}.${extension}`,
      );
  done.push(
    `It builds what ${original.name} builds: ${countOf(pages.length, "menu page")} and ${countOf(inherited.length, "download entry", "download entries")} are copied.`,
  );
  warnings.push(
    `For the computer player to build with it, sidedata.tdf needs a section [${code}] in [CANBUILD].`,
  );
  const prefix = [...loaded.inUse.values()].find(
    ({ kind, name }) => kind === "unit" && foldCase(code).startsWith(foldCase(name)),
  );
  if (prefix && pages.length > 0)
    warnings.push(
      `Its code begins with ${prefix.name}, so its menu pages change that unit's checksum in multiplayer. Another code avoids that.`,
    );
}

/** Its code as its own file spells it. One of the original's that is not there is passed over. */
function requireBuilder(loaded: LoadedGame, name: string, isAsked: boolean): string | never[] {
  const unit = effectiveDefinition(loaded, "unit", name);
  if (unit ? !isAsked || numberOf(unit, "Builder") > 0 : !loaded.hasBaseGame && /^\w+$/.test(name))
    return unit?.name ?? name;
  if (!isAsked) return [];
  throw new HpiError("not-found", unit ? `${unit.name} is not a builder.` : `There is no builder ${name}.`);
}
