import { foldCase } from "../../bytes/letter-case.ts";
import { fieldValue } from "../../formats/tdf/tdf-document.ts";
import { excerpt } from "../../formats/tdf/tdf-problems.ts";
import type { LoadedGame } from "../../game/loaded-game.ts";
import { MAX_MOVEMENT_CLASSES, movementClassesIn, unreadClassesIn } from "../../game/movement-classes.ts";
import type { RawFinding } from "../finding.ts";
import { firstSyntaxError } from "../syntax-causes.ts";

/** A note, unless a unit names the class: that finding then becomes part of this one. */
export function findUnreadClasses({ tables }: LoadedGame): RawFinding[] {
  const { copy, document } = tables.get("moveinfo.tdf") ?? {};
  if (!copy || !document || firstSyntaxError(document)) return [];
  const taken = new Set(movementClassesIn(document.sections).map(({ name }) => foldCase(name)));
  const free = Array.from({ length: MAX_MOVEMENT_CLASSES }, (_, number) => `CLASS${number}`).find(
    (name) => !taken.has(foldCase(name)),
  );
  return unreadClassesIn(document.sections).map((section) => {
    const name = excerpt(fieldValue(section, "Name") ?? "");
    const why = taken.has(foldCase(section.name))
      ? "an earlier section has the same number"
      : `it reads only [CLASS0] to [CLASS${MAX_MOVEMENT_CLASSES - 1}]`;
    return {
      subject: name,
      severity: "note",
      message: `The game does not read the movement class ${name} in [${excerpt(section.name)}], because ${why}.`,
      advice: free
        ? `Give it a free number, such as [${free}].`
        : "Every number is taken, so put it in place of a class that no unit uses.",
      places: [{ copy, line: section.line }],
      explains: [section],
    };
  });
}
