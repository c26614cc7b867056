import { useState, type ReactElement, type SelectHTMLAttributes } from "react";
import { allSources, labelOf, useOverview } from "../model/overview.ts";
import { STEP } from "./capped.tsx";

type Props = SelectHTMLAttributes<HTMLSelectElement> & { value: string; except?: string };

/** Offers its children, and then every source that has files to show. */
export function SourceSelect({ children, except, ...select }: Props): ReactElement {
  // Thousands of options take long to lay out, so they wait until the user turns to the menu.
  const [isInUse, setInUse] = useState(false);
  const all = allSources(useOverview()).filter(({ id, canBrowse }) => canBrowse && id !== except);
  const sources = isInUse || all.length <= STEP ? all : all.filter(({ id }) => id === select.value);
  const fill = (): void => setInUse(true);
  return (
    <select {...select} onPointerDown={fill} onFocus={fill} onBlur={() => setInUse(false)}>
      {children}
      {sources.map((source) => (
        <option key={source.id} value={source.id}>
          {labelOf(source) +
            (source.layer ? "" : source.refusal || source.kind === "nested" ? " (not mounted)" : " (off)")}
        </option>
      ))}
    </select>
  );
}
