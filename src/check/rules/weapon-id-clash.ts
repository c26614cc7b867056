import { foldCase } from "../../bytes/letter-case.ts";
import { distinct, getOrCreate, groupBy } from "../../collections/collections.ts";
import { fieldValue, sectionContents } from "../../formats/tdf/tdf-document.ts";
import { definitionsOf, type Definition } from "../../game/definitions.ts";
import { numberOf } from "../../game/field-values.ts";
import { labelOfUnit, type LoadedGame } from "../../game/loaded-game.ts";
import { usagesOfDefinitions, type Usage } from "../../game/reference-graph.ts";
import { contestedIds, holderOf, weaponIdOf, type NumberedWeapon } from "../../game/weapon-slots.ts";
import type { Work } from "../../jobs/work.ts";
import { nameOfCopy } from "../../layering/source.ts";
import { listOf } from "../../wording/format.ts";
import { namesOf, type RawFinding } from "../finding.ts";
import { syntaxErrorAround } from "../syntax-causes.ts";

/** Thousands of findings can each disarm the same thousands of units. */
const MAX_UNITS_LISTED = 200;

/** The units that are left without some weapons. */
interface DisarmedUnits {
  /** In order, and not always all of them. */
  names: string[];
  /** As in "A, B and C are". */
  subject: string;
}

type FindDisarmed = (weapons: readonly Definition[]) => DisarmedUnits;

export async function findWeaponIdClashes(loaded: LoadedGame, work: Work): Promise<RawFinding[]> {
  const { weapons, read } = loaded;
  const contested = contestedIds(weapons);
  // One that does no damage stands for "no weapon" on purpose.
  const inNoSlot = [
    ...weapons.withoutId,
    ...weapons.withZeroId.filter((each) => numberOf(each, "DAMAGE.default") > 0),
  ];
  const users = await usersOfWeapons(loaded, work);
  const disarmed: FindDisarmed = (lost) => {
    const names = distinct(lost.map(({ name }) => foldCase(name)));
    return disarmedUnitsOf(names.flatMap((name) => (users.has(name) ? [users.get(name) ?? []] : [])));
  };
  const documents = new Map(read.weapon.map(({ copy, document }) => [copy, document]));
  const byName = groupBy([...weapons.byId.values()].flat(), ({ name }) => foldCase(name));
  return [
    ...contested.map((claimants) => sharedId(claimants, disarmed, loaded)),
    ...[...byName].flatMap(([name, sections]) => severalIds(sections, weapons.inUse.get(name))),
    ...[...weapons.byId.values()].flatMap((claimants) => definedAgain(claimants, loaded)),
    ...inNoSlot.map((weapon): RawFinding => {
      const document = documents.get(weapon.copy);
      const isZero = weaponIdOf(fieldValue(weapon.section, "ID") ?? "") === 0;
      return {
        subject: `no id ${weapon.copy.file.path} ${weapon.name}`,
        severity: disarmed([weapon]).names.length > 0 ? "error" : "warning",
        message: `The weapon ${weapon.name} of ${weapon.copy.file.path} has ${isZero ? "ID 0, which means no weapon" : "no valid ID"}, so the game cannot use it. ${effectOn(disarmed([weapon]))}`,
        advice: "Give it an ID that no other weapon has.",
        places: [weapon],
        cause: document && syntaxErrorAround(document, weapon.section, "ID"),
      };
    }),
  ];
}

/** By weapon: the units that have it, in order. */
async function usersOfWeapons(loaded: LoadedGame, work: Work): Promise<Map<string, string[]>> {
  const usages = await usagesOfDefinitions(loaded, work);
  const byWeapon = new Map<string, Usage[]>();
  for (const { section } of definitionsOf(loaded.units)) {
    for (const usage of usages.get(section) ?? [])
      if (usage.role === "weapon") getOrCreate(byWeapon, usage.key, () => []).push(usage);
  }
  const users = new Map<string, string[]>();
  for (const [key, units] of byWeapon) {
    const weapon = loaded.definitions.byName.get(key)?.winner;
    const name = weapon && foldCase(weapon.name);
    if (name !== undefined && !loaded.weapons.inUse.has(name))
      users.set(
        name,
        namesOf(units).map((unit) => labelOfUnit(loaded, unit)),
      );
  }
  return users;
}

function disarmedUnitsOf(usersOfEach: string[][]): DisarmedUnits {
  const isExact = usersOfEach.length === 1 || usersOfEach.every(({ length }) => length <= MAX_UNITS_LISTED);
  const names =
    usersOfEach.length === 1
      ? usersOfEach[0]
      : distinct(usersOfEach.flatMap((users) => users.slice(0, MAX_UNITS_LISTED))).sort();
  const who = isExact ? listOf(names) : `Over ${MAX_UNITS_LISTED} units`;
  return { names, subject: `${who} ${names.length === 1 ? "is" : "are"}` };
}

function effectOn({ names, subject }: DisarmedUnits): string {
  return names.length > 0 ? `${subject} left without it.` : "No unit loses a weapon because of this.";
}

function sharedId(
  claimants: NumberedWeapon[],
  disarmed: FindDisarmed,
  { hasBaseGame }: LoadedGame,
): RawFinding {
  const holder = holderOf(claimants);
  const losers = claimants.filter(({ name }) => foldCase(name) !== foldCase(holder.name));
  const [lost, { names: units, subject }] = [namesOf(losers), disarmed(losers)];
  const effect = units.length
    ? `${subject} left without ${listOf(lost)}`
    : `${listOf(lost)} ${lost.length === 1 ? "is" : "are"} lost, though no unit is disarmed`;
  return {
    subject: `id ${holder.id}`,
    // Without the base game, its units may be the ones that are disarmed.
    severity: units.length > 0 || !hasBaseGame ? "error" : "warning",
    message: `${listOf([...lost, holder.name])} share weapon ID ${holder.id}. ${holder.name} loads last, from ${nameOfCopy(holder.copy)}, and takes it: ${effect}.`,
    advice: "Renumber all but one to a free ID. Units refer to weapons by name, so they need no change.",
    places: claimants,
    members: namesOf(claimants),
    details: [
      ...units
        .slice(0, units.length > 4 ? MAX_UNITS_LISTED : 0)
        .map((unit) => `${unit} is left without a weapon`),
      ...(units.length > MAX_UNITS_LISTED ? ["More units are not listed"] : []),
    ],
    isFixable: true,
  };
}

function severalIds(sections: NumberedWeapon[], inUse?: NumberedWeapon): RawFinding[] {
  const ids = distinct(sections.map(({ id }) => id)).sort((a, b) => a - b);
  if (ids.length < 2) return [];
  const [{ name }] = sections;
  const effect = inUse
    ? `Units get the one with ID ${inUse.id}, from ${inUse.copy.file.path}, and the rest have no effect.`
    : "Other weapons take all of these IDs. Once that is fixed, only one definition will be used.";
  return [
    {
      subject: `name ${name}`,
      severity: "warning",
      message: `The weapon ${name} is defined with the IDs ${listOf(ids.map(String))}. ${effect}`,
      advice: "Remove or rename the definitions that you do not want.",
      places: sections,
    },
  ];
}

/** One name with one ID. The first is listed as the winner, and yet the last is what units get. */
function definedAgain(claimants: NumberedWeapon[], { isOfficial }: LoadedGame): RawFinding[] {
  const holder = holderOf(claimants);
  const earlier = claimants.slice(0, -1);
  if (earlier.length === 0 || earlier.some(({ name }) => foldCase(name) !== foldCase(holder.name))) return [];
  const used = sectionContents(holder.section);
  const lost = earlier.filter(({ section }) => sectionContents(section) !== used);
  const others = listOf(distinct((lost.length > 0 ? lost : earlier).map(({ copy }) => nameOfCopy(copy))));
  const effect =
    lost.length > 0 ? `so its definition in ${others} has no effect` : `and is the same as that in ${others}`;
  return [
    {
      subject: `again ${holder.id}`,
      // A mod that loads after the game's own weapon does what its author meant.
      severity: lost.some(({ copy }) => !isOfficial(copy.source)) ? "warning" : "note",
      message: `The weapon ${holder.name} is defined more than once with ID ${holder.id}. The one in ${nameOfCopy(holder.copy)} loads last, ${effect}.`,
      advice: `To change the weapon, replace the whole of ${holder.copy.file.path} under that name. To add one, give it a name and an ID of its own.`,
      places: claimants,
      pattern: "again",
    },
  ];
}
