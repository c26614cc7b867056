import { describeDefinitionChange, type DefinitionChange } from "../game/changes.ts";
import { countOf } from "../wording/format.ts";
import { log } from "./output.ts";

/** `before` and `after` are the paths of the winning definitions. */
export interface ChangeReport extends Pick<DefinitionChange, "kind" | "name"> {
  before: string | null;
  after: string | null;
}

export function changeReport({ kind, name, before, after }: DefinitionChange): ChangeReport {
  return { kind, name, before: before?.copy.file.path ?? null, after: after?.copy.file.path ?? null };
}

export function logChanges(cause: string, changes: readonly DefinitionChange[]): void {
  if (changes.length === 0) return;
  log(`${cause}, which changes the winner of ${countOf(changes.length, "definition")}:`);
  for (const change of changes) log(`  ${describeDefinitionChange(change)}`);
}
