// What the user decides about a fix.
import type { ReactNode } from "react";
import type { FixView } from "../../../engine/check/check.ts";
import { countOf } from "../../../wording/format.ts";
import { Callout } from "../../controls/callout.tsx";
import { Checkbox, Select } from "../../controls/fields.tsx";
import { List } from "../../controls/lists.tsx";
import { model } from "../../controls/use-model.ts";
import { toggled } from "../../model/toggled.ts";

interface MergeProps {
  conflicts: FixView["conflicts"];
  choices: Record<string, string>;
  onChange: (choices: Record<string, string>) => void;
}

/** Asks whose value a merged table gets, where several mods changed one key. */
export function MergeChoices({ conflicts, choices, onChange }: MergeProps): ReactNode {
  if (conflicts.length === 0) return null;
  return (
    <Callout tone="warning">
      Several mods change these keys. Choose a value for each one. Then their files can be merged.
      <List className="lines" items={conflicts}>
        {({ id, label, values }) => (
          <li>
            <label className="row">
              <span className="grow">{label}</span>
              <Select
                value={choices[id] ?? ""}
                placeholder="Choose…"
                options={values.map(({ source, value }) => [source, `${value} (${source})`] as const)}
                onChange={(source) => onChange({ ...choices, [id]: source })}
              />
            </label>
          </li>
        )}
      </List>
    </Callout>
  );
}

/** The fixes that change gameplay, each to be chosen by itself. */
export function OptionalFixes({
  fixes,
  chosen,
}: {
  fixes: FixView["optional"];
  chosen: string[];
}): ReactNode {
  if (fixes.length === 0) return null;
  const choose = (name: string) => (isOn: boolean) =>
    model.change("check", { chosenFixes: toggled(chosen, name, isOn) });
  return (
    <Callout tone="info">
      These fixes change gameplay. Each is left out unless you tick it.
      <List className="lines optional-fixes" items={fixes}>
        {({ name, changes: [first, ...others] }) => (
          <li>
            <Checkbox checked={chosen.includes(name)} onChange={choose(name)}>
              <span>
                <strong>{name}</strong> {first}
                {others.length > 0 && ` And ${countOf(others.length, "more change")}.`}
              </span>
            </Checkbox>
          </li>
        )}
      </List>
    </Callout>
  );
}
