// Which key may have been meant by one that the game does not have. All keys are in lower case here.
import { distance } from "fastest-levenshtein";
import type { DefinitionKind } from "./definition-files.ts";
import { FIELDS, type FieldInfo } from "./field-table.ts";

const MAX_KEY_LENGTH = 40;

/** From real mods. The nearest spelling of each is another key than the one that was meant. */
const KNOWN_MISTAKES = new Map([
  ["notairweapon", "nottoair"],
  ["wter_badtargetcategory", "wspe_badtargetcategory"],
]);

const NEGATIONS = ["no", "not", "non", "un", "in", "im", "de"];

/** A part of a key, and what turns its meaning round. */
const OPPOSITES: [part: RegExp, opposites: string[]][] = [
  [/^/, NEGATIONS],
  [/^(no|in(?=destr))/, [""]],
  [/^(to|is)/, ["no", "not"]],
  [/^can/, ["cant", "no", "canun", "cande"]],
  [/^cant/, ["can"]],
  [/^is/, ["isno", "isnt"]],
  [/^min/, ["max"]],
  [/^max/, ["min"]],
  [/acceler/, ["deceler"]],
  [/cloak/, ["uncloak", "decloak"]],
];

/** Whether what was written is nearer to the opposite of a key than to the key, as mindamage is to maxdamage. */
export function isOppositeOf(written: string, key: string): boolean {
  const steps = slipsBetween(written, key);
  return OPPOSITES.some(([part, opposites]) =>
    opposites.some((opposite) => slipsBetween(written, key.replace(part, opposite)) < steps),
  );
}

export function nearMisses(key: string, kind: DefinitionKind): FieldInfo[] {
  const known = FIELDS[kind].get(KNOWN_MISTAKES.get(key) ?? "");
  if (known) return [known];
  // Anything else is left by a mistake in the syntax, which is reported as that.
  if (!/^[\w -]{4,}$/.test(key) || key.length > MAX_KEY_LENGTH) return [];
  const allowed = key.length >= 9 ? 2 : 1;
  const near = [...FIELDS[kind]].flatMap(([other, info]) => {
    if (!info.isRead || Math.abs(other.length - key.length) > allowed) return [];
    const steps = slipsBetween(key, other);
    return steps > allowed || isOppositeOf(key, other) ? [] : { info, steps };
  });
  const best = Math.min(...near.map(({ steps }) => steps));
  return near.filter(({ steps }) => steps === best).map(({ info }) => info);
}

/** Two letters that changed places are one slip. */
export function slipsBetween(a: string, b: string): number {
  const letters = (text: string): string => Array.from(text).sort().join("");
  const steps = distance(a, b);
  return steps === 2 && letters(a) === letters(b) ? 1 : steps;
}
