import type { ReactElement } from "react";
import type { FixView } from "../../../engine/check/check.ts";
import { Callout } from "../../controls/callout.tsx";
import { useCapped } from "../../controls/capped.tsx";

/** Asks whose value a merged table gets, where several mods changed one key. */
export function MergeChoices({
  conflicts,
  choices,
  onChange,
}: {
  conflicts: FixView["conflicts"];
  choices: Record<string, string>;
  onChange: (choices: Record<string, string>) => void;
}): ReactElement | null {
  const [shown, more] = useCapped(conflicts);
  if (conflicts.length === 0) return null;
  return (
    <Callout tone="warning">
      Several mods change these keys. Their table is merged once you have chosen for each.
      <ul className="lines">
        {shown.map(({ id, label, values }) => (
          <li key={id}>
            <label className="row">
              <span className="grow">{label}</span>
              <select
                className="field"
                value={choices[id] ?? ""}
                onChange={({ target }) => onChange({ ...choices, [id]: target.value })}
              >
                <option value="" disabled>
                  Choose…
                </option>
                {values.map(({ source, value }) => (
                  <option key={source} value={source}>
                    {value} ({source})
                  </option>
                ))}
              </select>
            </label>
          </li>
        ))}
      </ul>
      {more}
    </Callout>
  );
}
