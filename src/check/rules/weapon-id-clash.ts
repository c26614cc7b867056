import { foldCase } from "../../bytes/text.ts";
import { groupBy, obtain } from "../../collections/collections.ts";
import type { Work } from "../../formats/hapi/runner.ts";
import type { Definition } from "../../game/definitions.ts";
import type { Install } from "../../game/install.ts";
import { referencesOf } from "../../game/references.ts";
import { contestedIds, holderOf, type NumberedWeapon } from "../../game/weapon-slots.ts";
import { listOf } from "../../wording/format.ts";
import { distinct, nameOfCopy, namesOf, type Observation } from "../finding.ts";
import { slipAround } from "../syntax-causes.ts";

/** Thousands of findings can each disarm the same thousands of units. */
const MAX_UNITS_LISTED = 200;

/** The units that are left without some weapons. */
interface Victims {
  /** In order, and not always all of them. */
  names: string[];
  /** As in "A, B and C are". */
  subject: string;
}

type Disarmed = (weapons: readonly Definition[]) => Victims;

export async function findWeaponIdClashes(install: Install, work: Work): Promise<Observation[]> {
  const { weapons, read } = install;
  const contested = contestedIds(weapons);
  const isAnyLost = contested.length + weapons.withoutId.length > 0;
  const users = isAnyLost ? await usersOfWeapons(install, work) : undefined;
  const disarmed: Disarmed = (lost) => {
    const names = distinct(lost.map(({ name }) => foldCase(name)));
    return victimsOf(
      names.flatMap((name) => (weapons.inUse.has(name) || !users?.has(name) ? [] : [users.get(name) ?? []])),
    );
  };
  const documents = new Map(read.weapon.map(({ copy, document }) => [copy, document]));
  const byName = groupBy([...weapons.byId.values()].flat(), ({ name }) => foldCase(name));
  return [
    ...contested.map((claimants) => sharedId(claimants, disarmed)),
    ...[...byName].flatMap(([name, sections]) => severalIds(sections, weapons.inUse.get(name))),
    ...weapons.withoutId.map((weapon): Observation => {
      const document = documents.get(weapon.copy);
      return {
        subject: `no id ${weapon.copy.file.path} ${weapon.name}`,
        severity: "warning",
        message: `The weapon ${weapon.name} of ${weapon.copy.file.path} has no valid ID, so the game cannot use it. ${effectOn(disarmed([weapon]))}`,
        advice: "Give it an ID that no other weapon has.",
        places: [weapon],
        cause: document && slipAround(document, weapon.section, "ID"),
      };
    }),
  ];
}

/** By weapon: the names of the units that have it, in order. */
async function usersOfWeapons({ units, game }: Install, { job }: Work): Promise<Map<string, string[]>> {
  const users = new Map<string, Definition[]>();
  for (const unit of units.flatMap(({ definitions }) => definitions)) {
    for (const { target } of referencesOf(unit, game.profile)) {
      if (target.kind === "weapon") obtain(users, foldCase(target.name), () => []).push(unit);
    }
    await job.pause();
  }
  return new Map([...users].map(([weapon, own]) => [weapon, namesOf(own)]));
}

function victimsOf(usersOfEach: string[][]): Victims {
  const isExact = usersOfEach.length === 1 || usersOfEach.every(({ length }) => length <= MAX_UNITS_LISTED);
  const names =
    usersOfEach.length === 1
      ? usersOfEach[0]
      : distinct(usersOfEach.flatMap((users) => users.slice(0, MAX_UNITS_LISTED))).sort();
  const who = isExact ? listOf(names) : `Over ${MAX_UNITS_LISTED} units`;
  return { names, subject: `${who} ${names.length === 1 ? "is" : "are"}` };
}

function effectOn({ names, subject }: Victims): string {
  return names.length > 0 ? `${subject} left without it.` : "No unit is left without a weapon by this.";
}

function sharedId(claimants: NumberedWeapon[], disarmed: Disarmed): Observation {
  const holder = holderOf(claimants);
  const losers = claimants.filter(({ name }) => foldCase(name) !== foldCase(holder.name));
  const [lost, { names: units, subject }] = [namesOf(losers), disarmed(losers)];
  const effect = units.length
    ? `${subject} left without ${listOf(lost)}`
    : `${listOf(lost)} ${lost.length === 1 ? "is" : "are"} lost, though no unit is disarmed`;
  return {
    subject: `id ${holder.id}`,
    severity: "error",
    message: `${listOf([...lost, holder.name])} share weapon ID ${holder.id}. ${holder.name} loads last, from ${nameOfCopy(holder.copy)}, and takes it: ${effect}.`,
    advice: "Renumber all but one to a free ID. Units name weapons, not IDs, so they need no change.",
    places: claimants,
    details: [
      ...units
        .slice(0, units.length > 4 ? MAX_UNITS_LISTED : 0)
        .map((unit) => `${unit} is left without a weapon`),
      ...(units.length > MAX_UNITS_LISTED ? ["More units are not listed"] : []),
    ],
    isFixable: true,
  };
}

function severalIds(sections: NumberedWeapon[], inUse?: NumberedWeapon): Observation[] {
  const ids = distinct(sections.map(({ id }) => id)).sort((a, b) => a - b);
  if (ids.length < 2) return [];
  const [{ name }] = sections;
  const effect = inUse
    ? `Units get the one with ID ${inUse.id}, from ${inUse.copy.file.path}, and the rest have no effect.`
    : "Other weapons take each of them, and once that is mended only one will count.";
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
