import type { LoadedGame } from "../../game/loaded-game.ts";
import type { Work } from "../../jobs/work.ts";
import { fieldProblemsOf } from "../rules/field-problems.ts";
import type { CanReplace, Repair, Repairs } from "./repair.ts";

export async function correctKeys(loaded: LoadedGame, canReplace: CanReplace, work: Work): Promise<Repairs> {
  const repairs = (await fieldProblemsOf(loaded, work)).flatMap(
    ({ definition: { copy, name }, field, correction }): Repair[] => {
      if (!field || !correction || !canReplace(copy)) return [];
      const edit = { start: field.start, end: field.start + field.key.length, text: correction };
      const summary = `In ${name}, ${field.key} becomes ${correction}.`;
      return [{ copy, summary, optional: { key: field.key }, edits: () => [edit] }];
    },
  );
  return { repairs, left: [] };
}
