// A clone's own weapons and wreck.
import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { concatBytes, type Bytes } from "../../bytes/source.ts";
import { decodeText, encodeText } from "../../bytes/text.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import { applyEdits, fieldEdit } from "../../formats/tdf/edit-tdf.ts";
import { fieldValue, findSection, type TdfSection } from "../../formats/tdf/tdf-document.ts";
import { findDefinition, type Definition } from "../../game/definitions.ts";
import { effectiveDefinition } from "../../game/loaded-game.ts";
import { freeWeaponIds, whyNoWeaponId } from "../../game/weapon-slots.ts";
import { listOf } from "../../wording/format.ts";
import type { Cloning } from "./cloning.ts";

const MAX_NAME_LENGTH = 31;
const WEAPON_KEYS = ["Weapon1", "Weapon2", "Weapon3"];

async function renamed(
  { work }: Cloning,
  { copy, section }: Definition,
  name: string,
  fields: [TdfSection, string, string][],
): Promise<Bytes> {
  const bytes = await readFile(copy.file, work);
  const text = decodeText(bytes);
  const head = { start: section.start, end: section.bodyStart, text: `[${name}]\r\n\t{` };
  const edits = [head, ...fields.map((field) => fieldEdit(text, ...field))];
  return concatBytes([
    applyEdits(bytes.subarray(0, section.end), edits).subarray(section.start),
    encodeText("\r\n"),
  ]);
}

function freeName(
  { loaded }: Cloning,
  kind: "weapon" | "feature",
  wanted: string,
  given: Iterable<string>,
): string {
  const taken = new Set([...given].map(foldCase));
  for (let number = 1; ; number++) {
    const suffix = number > 1 ? String(number) : "";
    const name = wanted.slice(0, MAX_NAME_LENGTH - suffix.length) + suffix;
    if (!taken.has(foldCase(name)) && !findDefinition(loaded.definitions, kind, name)) return name;
  }
}

function specialDamage({ section }: Definition, unit: string): [TdfSection, string] | undefined {
  const damage = findSection(section, "DAMAGE");
  const value = damage && fieldValue(damage, unit);
  return damage && value !== undefined ? [damage, value] : undefined;
}

export async function copyWeapons(cloning: Cloning): Promise<void> {
  const { loaded, original, code, fields, files, done, warnings } = cloning;
  const { profile } = loaded.game;
  const [names, parts] = [new Map<Definition, string>(), new Array<Bytes>()];
  const ids = freeWeaponIds(loaded.weapons, profile);
  for (const key of WEAPON_KEYS) {
    const oldName = fieldValue(original.section, key);
    const weapon = oldName ? effectiveDefinition(loaded, "weapon", oldName) : undefined;
    if (oldName && !weapon)
      warnings.push(`Its weapon ${oldName} is shared, because no open file defines it.`);
    if (!weapon) continue;
    if (!names.has(weapon)) {
      const id = ids.shift();
      if (id === undefined)
        throw new HpiError(
          "limit",
          `The weapon ${weapon.name} cannot be copied: ${whyNoWeaponId(profile)}. Let ${code} share its weapons, or remove a weapon first.`,
        );
      const name = freeName(cloning, "weapon", `${code}_${weapon.name}`, names.values());
      const damage = specialDamage(weapon, original.name);
      names.set(weapon, name);
      const twin: [TdfSection, string, string][] = damage ? [[damage[0], code, damage[1]]] : [];
      parts.push(await renamed(cloning, weapon, name, [[weapon.section, "ID", String(id)], ...twin]));
      done.push(`Copied the weapon ${weapon.name} as ${name}, with ID ${id}.`);
    }
    fields.set(key, names.get(weapon) as string);
  }
  if (parts.length === 0) return;
  files.push({ path: `${profile.folders.weapons}/${code}_weapons.tdf`, bytes: concatBytes(parts) });
  if (!loaded.hasBaseGame)
    warnings.push("The base game is not open, so the new weapon IDs may be taken there.");
}

/** The wreck, and what that leaves in its turn. */
export async function copyWreck(cloning: Cloning): Promise<void> {
  const { loaded, original, code, fields, files, done, warnings } = cloning;
  const first = fieldValue(original.section, "Corpse");
  const names = new Map<Definition, string>();
  const nextOf = (name?: string): Definition | undefined =>
    name ? effectiveDefinition(loaded, "feature", name) : undefined;
  const leftBy = ({ section }: Definition): Definition | undefined =>
    nextOf(fieldValue(section, "featuredead"));
  for (let feature = nextOf(first); feature && !names.has(feature); feature = leftBy(feature))
    names.set(
      feature,
      freeName(cloning, "feature", `${code}_${/_(.+)/.exec(feature.name)?.[1] ?? "dead"}`, names.values()),
    );
  if (first && names.size === 0)
    warnings.push(`Its wreck ${first} is shared, because no open file defines it.`);
  if (names.size === 0) return;

  const parts: Bytes[] = [];
  for (const [feature, name] of names) {
    const next = names.get(leftBy(feature) as Definition);
    parts.push(await renamed(cloning, feature, name, next ? [[feature.section, "featuredead", next]] : []));
  }
  fields.set("Corpse", [...names.values()][0]);
  files.push({ path: `features/corpses/${code}_dead.tdf`, bytes: concatBytes(parts) });
  done.push(`Copied its wreck as ${listOf([...names.values()], 5)}.`);
}

/** Changing them would change the checksums of all that carry them, so that is left to the user. */
export function warnOfSpecialDamage({ loaded, original, code, warnings }: Cloning): void {
  const names = [...loaded.weapons.inUse.values()]
    .filter((weapon) => specialDamage(weapon, original.name))
    .map(({ name }) => name);
  if (names.length > 0)
    warnings.push(
      `${code} takes only the default damage from ${listOf(names, 8)}, where ${original.name} takes special damage. To change that, add ${code} to their [DAMAGE] sections.`,
    );
}
