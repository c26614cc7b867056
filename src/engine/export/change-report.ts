import { describeDefinitionChange, type DefinitionChange } from "../../game/changes.ts";

/** A definition that gets another winner. `before` and `after` are the paths of the winning files. */
export interface ChangeReport extends Pick<DefinitionChange, "kind" | "name"> {
  before: string | null;
  after: string | null;
  message: string;
}

export function changeReport(change: DefinitionChange): ChangeReport {
  const { kind, name, before, after } = change;
  return {
    kind,
    name,
    before: before?.copy.file.path ?? null,
    after: after?.copy.file.path ?? null,
    message: describeDefinitionChange(change),
  };
}
