import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/text.ts";
import { groupBy } from "../../collections/collections.ts";
import type { Work } from "../../formats/hapi/runner.ts";
import { fieldValue, findSection, type TdfSection } from "../../formats/tdf/tdf.ts";
import { findDefinition, readDefinitions, type Definition } from "../../game/definitions.ts";
import { nameOfTarget, referencesOf, type Reference, type Role } from "../../game/references.ts";
import { findTarget } from "../../game/target-finder.ts";
import { baseFilesOf, needsOfUnit, soundsOf, type Need } from "../../game/unit-files.ts";
import type { Game } from "../../layering/mount-game.ts";
import type { Copy } from "../../layering/source.ts";
import { buildOffers } from "../previews/unit-builders.ts";
import { viewOfCopy, type CopyView } from "../views.ts";
import type { Workspace } from "../workspace.ts";

/** By key in lower case. */
export type Values = Map<string, string>;

/** Something that a unit names, or that names it. */
export interface UnitPart {
  /** The key that names it, as written. */
  key: string;
  name: string;
  /** Absent where the open files lack it. */
  copy?: CopyView;
  line?: number;
  /** Of the definition, if it is one. A weapon's usual damage is under "damage". */
  values?: Values;
}

export interface UnitDetails {
  values: Values;
  parts: Map<Role, UnitPart[]>;
}

async function requireUnit(game: Game, name: string, work: Work): Promise<Definition> {
  const unit = findDefinition(await readDefinitions(game, work), "unit", name);
  if (!unit) throw new HpiError("not-found", `The game loads no unit named ${name}.`);
  return unit;
}

function valuesOf(section: TdfSection): Values {
  const values = new Map(section.fields.map(({ key, value }) => [foldCase(key), value]));
  const damages = findSection(section, "DAMAGE");
  const damage = damages && fieldValue(damages, "default");
  return damage ? values.set("damage", damage) : values;
}

export async function unitDetails(
  { game }: Workspace,
  { name }: { name: string },
  work: Work,
): Promise<UnitDetails> {
  const unit = await requireUnit(game, name, work);
  const definitions = await readDefinitions(game, work);
  const parts: [Role, UnitPart][] = [];

  async function add({ role, target, field }: Reference): Promise<void> {
    const found = await findTarget(target, game.files, definitions, work);
    const definition = "path" in target ? undefined : findDefinition(definitions, target.kind, target.name);
    const place = found && { copy: viewOfCopy(found.copy), line: found.line };
    const values = definition && valuesOf(definition.section);
    parts.push([role, { key: field.key, name: nameOfTarget(target), ...place, values }]);
  }

  for (const reference of referencesOf(unit, game.profile)) {
    await add(reference);
    for (const sound of await soundsOf(reference, game, work)) await add(sound);
  }
  const offers = await buildOffers(game, unit.name, work);
  for (const [{ builder, copy, line }] of groupBy(offers, (offer) => foldCase(offer.builder)).values()) {
    const definition = findDefinition(definitions, "unit", builder);
    const values = definition && valuesOf(definition.section);
    parts.push([
      "builder",
      { key: "", name: definition?.name ?? builder, copy: viewOfCopy(copy), line, values },
    ]);
  }
  const byRole = [...groupBy(parts, ([role]) => role)];
  return {
    values: valuesOf(unit.section),
    parts: new Map(byRole.map(([role, group]) => [role, group.map(([, part]) => part)])),
  };
}

export interface UnitFiles {
  /** What an archive of the unit's own has to hold, and what each file is to the unit. */
  files: { copy: CopyView; role: Need["role"] }[];
  missing: Pick<Need, "role" | "name">[];
  /** Without it, nobody can tell which of the open files the base game has too. */
  hasBaseGame: boolean;
}

/** The files that a unit needs and that the base game's archives lack. */
export async function unitFiles(
  { game }: Workspace,
  { name }: { name: string },
  work: Work,
): Promise<UnitFiles> {
  const unit = await requireUnit(game, name, work);
  const needs = await needsOfUnit(game, unit, await buildOffers(game, unit.name, work), work);
  const roles = new Map<Copy, Need["role"]>();
  for (const { found, role, isBrought } of needs) if (found && isBrought) roles.set(found.copy, role);
  return {
    // In the game's order, which keeps the winners among them.
    files: game.files
      .inListingOrder([...roles.keys()])
      .map((copy) => ({ copy: viewOfCopy(copy), role: roles.get(copy) as Need["role"] })),
    missing: needs.filter(({ found }) => !found).map(({ role, name }) => ({ role, name })),
    hasBaseGame: baseFilesOf(game).sources.length > 0,
  };
}
