// Weapons and features for a package. Only the sections that it needs are taken, since a shared file hides the base game's.
import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { baseName } from "../../bytes/paths.ts";
import { concatBytes } from "../../bytes/source.ts";
import { encodeText } from "../../bytes/text.ts";
import { getOrCreate, groupBy } from "../../collections/collections.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import { applyEdits } from "../../formats/tdf/edit-tdf.ts";
import { findField, tdfNumber, type Edit } from "../../formats/tdf/tdf-document.ts";
import type { Definition } from "../../game/definitions.ts";
import { readDocuments } from "../../game/documents.ts";
import { effectiveDefinition } from "../../game/loaded-game.ts";
import { targetKey } from "../../game/references.ts";
import { freeWeaponIds, whyNoWeaponId } from "../../game/weapon-slots.ts";
import { withoutProgress } from "../../jobs/work.ts";
import type { Copy } from "../../layering/source.ts";
import { addCopy, addWritten, renamingEdits, type Packaging } from "./mod-package.ts";

const LINE_END = encodeText("\r\n");

type Kind = "weapon" | "feature";

/** By file: the definitions that are needed of it. */
function neededDefinitions({ loaded, needed }: Packaging, kind: Kind): Map<Copy, Definition[]> {
  const definitions = needed.flatMap(
    ({ target }) => (target.kind === kind && effectiveDefinition(loaded, kind, target.name)) || [],
  );
  return groupBy(definitions, ({ copy }) => copy);
}

/** Whether a file is named after the package, and holds nothing else. */
async function isOwnFile(
  { name, base, work }: Packaging,
  { file }: Copy,
  definitions: Definition[],
): Promise<boolean> {
  const [{ sections, problems }] = await readDocuments([file], work);
  return (
    foldCase(baseName(file.path)).startsWith(foldCase(name)) &&
    !base.game.files.find(file.path) &&
    sections.length === definitions.length &&
    problems.every(({ severity }) => severity === "note")
  );
}

/** `editsOf` gives the changes that a definition needs besides new names in its fields. */
async function addDefinitions(
  packaging: Packaging,
  kind: Kind,
  newPath: string,
  editsOf?: (definition: Definition, isOwn: boolean) => Edit[],
): Promise<void> {
  const written = new Map<string, Uint8Array[]>();
  for (const [copy, definitions] of neededDefinitions(packaging, kind)) {
    const isOwn = await isOwnFile(packaging, copy, definitions);
    const bytes = await readFile(copy.file, withoutProgress(packaging.work));
    const edits = definitions.map((each) => [
      ...renamingEdits(packaging, each),
      ...(editsOf?.(each, isOwn) ?? []),
    ]);
    const isNewPath = foldCase(copy.file.path) === foldCase(newPath);
    if (isOwn && !isNewPath) {
      if (edits.flat().length === 0) addCopy(packaging, kind, copy);
      else addWritten(packaging, kind, copy.file.path, applyEdits(bytes, edits.flat()));
      continue;
    }
    const parts = getOrCreate(written, newPath, () => []);
    for (const [index, { section }] of definitions.entries())
      parts.push(applyEdits(bytes.subarray(0, section.end), edits[index]).subarray(section.start), LINE_END);
  }
  for (const [path, parts] of written) addWritten(packaging, kind, path, concatBytes(parts));
}

export function addFeatures(packaging: Packaging, folder: string): Promise<void> {
  return addDefinitions(packaging, "feature", `features/${folder}/${packaging.name}_features.tdf`);
}

/** First those that nothing open has, then those that only mods have. */
function freeIds({ loaded, base }: Packaging): Set<number> {
  const ids = freeWeaponIds(base.weapons, base.game.profile);
  return new Set([...ids.filter((id) => !loaded.weapons.byId.has(id)), ...ids]);
}

/** A weapon out of a shared file gets a name of its own, so that no other unit changes. */
export async function addWeapons(packaging: Packaging): Promise<void> {
  const { name, loaded, base, newNames, notes } = packaging;
  const ids = freeIds(packaging);
  const given: string[] = [];
  const path = `${loaded.game.profile.folders.weapons}/${name}_weapons.tdf`;
  /** A unit that was taken before has its weapons in the very file that this one replaces. */
  const earlierId = (weaponName: string): number | undefined => {
    const earlier = base.weapons.inUse.get(foldCase(weaponName));
    return earlier && foldCase(earlier.copy.file.path) === foldCase(path) ? earlier.id : undefined;
  };
  await addDefinitions(packaging, "weapon", path, (weapon, isOwn) => {
    const { section, copy } = weapon;
    const idField = findField(section, "ID");
    const oldId = tdfNumber(idField?.value ?? "");
    const isBaseKnown = base.hasBaseGame || copy.source.kind === "draft";
    if (isOwn && isBaseKnown && ids.delete(oldId)) return [];

    const newName = isOwn ? weapon.name : `${name}_${weapon.name}`;
    const id = earlierId(newName) ?? [...ids].at(0);
    if (id === undefined)
      throw new HpiError("limit", `${weapon.name} cannot get an ID: ${whyNoWeaponId(base.game.profile)}`);
    ids.delete(id);
    given.push(`${newName} (ID ${id})`);
    if (
      loaded.weapons.byId.has(id) &&
      loaded.game.files.sources.some((source) => base.game.files.sources.includes(source))
    )
      notes.push(
        `Every weapon ID is taken here, so ${newName} shares ID ${id} with a mod's weapon. Use it without that mod.`,
      );
    const idEdit = idField
      ? { start: idField.valueStart, end: idField.valueEnd, text: String(id) }
      : { start: section.bodyStart, end: section.bodyStart, text: `\r\n\tID=${id};` };
    if (isOwn) return [idEdit];
    newNames.set(targetKey({ kind: "weapon", name: weapon.name }), newName);
    return [{ start: section.start, end: section.bodyStart, text: `[${newName}]\r\n\t{` }, idEdit];
  });
  if (given.length === 0) return;
  const caveat = base.hasBaseGame ? "" : " Open the base game too, to be sure that it does not use them.";
  notes.push(`Its weapons get IDs of their own: ${given.join(", ")}.${caveat}`);
}
