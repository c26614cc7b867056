import type { ReactElement } from "react";
import type { FixView } from "../../../engine/check/check.ts";
import { countOf } from "../../../wording/format.ts";
import { Callout } from "../../controls/callout.tsx";
import { useCapped } from "../../controls/capped.tsx";
import { useCheck } from "../../model/check-state.ts";

/** The fixes that change gameplay, each to be chosen by itself. */
export function OptionalFixes({ fixes }: { fixes: FixView["optional"] }): ReactElement | null {
  const chosen = useCheck((state) => state.chosenFixes);
  const [shown, more] = useCapped(fixes);
  if (fixes.length === 0) return null;
  const choose = (name: string, isOn: boolean): void =>
    useCheck.setState({ chosenFixes: isOn ? [...chosen, name] : chosen.filter((each) => each !== name) });
  return (
    <Callout tone="info">
      These fixes change gameplay. Each is left out unless you tick it.
      <ul className="lines optional-fixes">
        {shown.map(({ name, changes: [first, ...others] }) => (
          <li key={name}>
            <label className="choice">
              <input
                type="checkbox"
                checked={chosen.includes(name)}
                onChange={({ target }) => choose(name, target.checked)}
              />
              <span>
                <strong>{name}</strong> {first}
                {others.length > 0 && ` And ${countOf(others.length, "more change")}.`}
              </span>
            </label>
          </li>
        ))}
      </ul>
      {more}
    </Callout>
  );
}
