import { foldCase } from "../bytes/letter-case.ts";
import { getOrCreate } from "../collections/collections.ts";
import {
  fieldValue,
  findField,
  findSection,
  tdfNumber,
  winningFields,
  type TdfField,
  type TdfSection,
} from "../formats/tdf/tdf-document.ts";
import { excerpt } from "../formats/tdf/tdf-problems.ts";
import { listOf } from "../wording/format.ts";
import type { DefinitionKind } from "./definition-files.ts";
import { DAMAGE_FIELD, FIELDS, type FieldInfo } from "./field-table.ts";
import { fieldInfoOf, isNumberText, rangeOfStorage, readNumber } from "./field-values.ts";
import { nearMisses, slipsBetween } from "./key-spelling.ts";

/** Something in a definition that the game reads otherwise than its author meant. */
export interface FieldProblem {
  kind: "misspelt" | "not-a-number" | "wraps" | "zero" | "side";
  key: string;
  /** Absent where the fault is that the key is missing. */
  field?: TdfField;
  severity: "error" | "warning" | "note";
  /** A clause. */
  message: string;
  advice: string;
  /** The one key that can have been meant, where the section lacks it. */
  correction?: string;
}

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)$/;

/** Real games that work have these: a fraction of a pixel, and scenery that is taller than the game can store. */
const HARMLESS: Partial<Record<string, FieldProblem["kind"]>> = {
  waterline: "not-a-number",
  height: "wraps",
};

/** Finds the problems of one definition after another. `sides` is empty where they are not known. */
export function fieldChecker(
  sides: readonly string[],
): (kind: DefinitionKind, section: TdfSection) => FieldProblem[] {
  // Near misses are slow to find, and every definition has much the same unknown keys.
  const knownMisses = new Map<string, FieldInfo[]>();
  return (kind, section) => {
    const problems = Array.from(winningFields(section), ([key, field]) => {
      const info = FIELDS[kind].get(key);
      if (info) return isNumberField(info) ? valueProblem(field, info) : undefined;
      const meant = getOrCreate(knownMisses, `${kind}:${key}`, () => nearMisses(key, kind));
      return meant.length > 0 ? misspelling(field, meant, section) : undefined;
    });
    if (kind === "weapon") problems.push(...damageProblems(section));
    if (kind === "unit") problems.push(...zeroDivisors(section), unknownSide(section, sides));
    return problems.filter((problem) => problem !== undefined);
  };
}

/** Any other key of [DAMAGE] is a unit's name, so a slip shows only where the default is missing. */
function damageProblems(weapon: TdfSection): (FieldProblem | undefined)[] {
  const isSlipOf = (meant: string, text: string): boolean =>
    text.length <= meant.length + 1 && slipsBetween(foldCase(text), meant) === 1;
  const damage = findSection(weapon, "DAMAGE");
  if (!damage) {
    const name = weapon.sections.find((each) => isSlipOf("damage", each.name))?.name;
    const message = `the game has no section [${name ?? ""}], so the weapon does no damage`;
    return name
      ? [{ kind: "misspelt", key: name, severity: "warning", message, advice: "Did you mean [DAMAGE]?" }]
      : [];
  }
  const lacksDefault = !findField(damage, DAMAGE_FIELD.key);
  return damage.fields.map((field) =>
    lacksDefault && isSlipOf(DAMAGE_FIELD.key, field.key)
      ? misspelling(field, [DAMAGE_FIELD], damage)
      : valueProblem(field, DAMAGE_FIELD),
  );
}

function misspelling(field: TdfField, meant: FieldInfo[], section: TdfSection): FieldProblem {
  const lacking = meant.map(({ key }) => key).filter((key) => !findField(section, key));
  const digitsOf = (key: string): string => key.replace(/\D/g, "");
  // People switch a key off with a mark before it.
  const isSwitchedOff = /^[x_-]/i.test(field.key) && foldCase(field.key.slice(1)) === foldCase(meant[0].key);
  const isPlain =
    meant.length === 1 &&
    lacking.length === 1 &&
    digitsOf(field.key) === digitsOf(lacking[0]) &&
    !isSwitchedOff;
  return {
    kind: "misspelt",
    key: field.key,
    field,
    severity: lacking.length > 0 ? "warning" : "note",
    message: `the game has no key ${field.key}, so it has no effect`,
    advice:
      lacking.length > 0
        ? `Did you mean ${listOf(lacking, 3, "or")}?`
        : `${meant[0].key} is set too, so remove it.`,
    correction: isPlain ? lacking[0] : undefined,
  };
}

function isNumberField({ type, isRead }: FieldInfo): boolean {
  return isRead && type !== "text";
}

function valueProblem(field: TdfField, info: FieldInfo): FieldProblem | undefined {
  const { type, storage } = info;
  const { key, value } = field;
  // A value that has run into the next key is a mistake in the syntax.
  if (value === "" || value.includes("=")) return undefined;
  const problem = (kind: FieldProblem["kind"], effect: string, advice: string): FieldProblem => {
    return {
      kind,
      key,
      field,
      severity: HARMLESS[foldCase(key)] === kind && NUMBER.test(value) ? "note" : "warning",
      message: `the game reads ${key}=${excerpt(value)} ${effect}`,
      advice,
    };
  };
  const isFloat = type === "float";
  if (!(isFloat ? isNumberText(value) : NUMBER.test(value))) {
    const read = readNumber(value, info);
    return problem(
      "not-a-number",
      `as ${read}`,
      `Write only digits${isFloat ? ", with a point for decimals" : ""}.`,
    );
  }
  const number = isFloat ? Number(value) : Math.trunc(Number(value));
  if (!isFloat && number === 0 && Number(value) !== 0)
    return problem("not-a-number", "as 0", "It takes whole numbers only.");
  if (type === "flag")
    return number !== 0 && number % 2 === 0 ? problem("wraps", "as 0, or off", "Write 1 for on.") : undefined;
  if (!storage) return undefined;
  if (isFloat) {
    const max = Number(storage.slice(2));
    return number > max
      ? problem("wraps", "as a far smaller value, since it does not fit", `Keep it at ${max} or less.`)
      : undefined;
  }
  const [min, max] = rangeOfStorage(storage);
  if (number >= min && number <= max) return undefined;
  const wrapped = readNumber(value, info);
  return problem(
    "wraps",
    `as ${wrapped}, since it does not fit`,
    `Keep it from ${Math.max(min, 0)} to ${max}.`,
  );
}

/** Of the keys with a known storage, the only ones whose range goes below 0. */
const SIGNED_KEYS = ["maxwaterdepth", "minwaterdepth", "sortbias"];

/** The game stores such a value as it is, and the analyses do not say what comes of it. */
export function isBelowRange(kind: DefinitionKind, key: string, value: string): boolean {
  const info = fieldInfoOf(kind, key);
  return info?.storage !== undefined && !SIGNED_KEYS.includes(foldCase(key)) && readNumber(value, info) < 0;
}

function zeroDivisors(section: TdfSection): FieldProblem[] {
  const numberOf = (key: string): number => tdfNumber(fieldValue(section, key) ?? "");
  const drives = (): boolean =>
    numberOf("MaxVelocity") > 0 && numberOf("BMcode") !== 0 && (numberOf("CanFly") & 1) === 0;
  const zero = (key: string, when: string): FieldProblem => {
    const field = findField(section, key);
    const message = `${field ? `${key} is 0` : `there is no ${key}, so the game uses 0`}. The game divides by it and crashes when the unit ${when}`;
    return { kind: "zero", key, field, severity: "error", message, advice: `Give ${key} a value above 0.` };
  };
  const problems: FieldProblem[] = [];
  if (Math.trunc(numberOf("BuildTime")) === 0 && findField(section, "BuildTime"))
    problems.push(zero("BuildTime", "is built"));
  if (Math.trunc(numberOf("TurnRate")) === 0 && drives()) problems.push(zero("TurnRate", "moves"));
  if (numberOf("BrakeRate") === 0 && drives()) problems.push(zero("BrakeRate", "moves"));
  return problems;
}

function unknownSide(section: TdfSection, sides: readonly string[]): FieldProblem | undefined {
  const field = findField(section, "Side");
  if (!field?.value || sides.length === 0 || sides.includes(field.value) || field.value.includes("="))
    return undefined;
  const meant = sides.find((side) => foldCase(side) === foldCase(field.value));
  // Mods give the side ALL to what any side builds.
  const isShared = foldCase(field.value) === "all";
  return {
    kind: "side",
    key: field.key,
    field,
    severity: meant || isShared ? "note" : "warning",
    message: `sidedata.tdf has no side ${excerpt(field.value)}${meant ? " in that letter case" : ""}, so the computer players do not treat the unit as their own`,
    advice: `${isShared ? "If the computer is meant to use it, write" : "Write"} ${meant ?? listOf(sides, 6, "or")}.`,
  };
}
