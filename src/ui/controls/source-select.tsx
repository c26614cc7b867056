import { useState, type ComponentProps, type ReactElement } from "react";
import { labelOfSource } from "../../layering/source.ts";
import { allSources } from "../model/overview.ts";
import { Select } from "./fields.tsx";
import { STEP } from "./lists.tsx";
import { useOverview } from "./use-model.ts";

type Props = Omit<ComponentProps<typeof Select<string>>, "options"> & { except?: string };

/** Offers its children, and then every source that has files to show. */
export function SourceSelect({ except, ...select }: Props): ReactElement {
  // Thousands of options take long to lay out, so they wait until the user turns to the menu.
  const [isInUse, setInUse] = useState(false);
  const all = allSources(useOverview()).filter(({ id, canBrowse }) => canBrowse && id !== except);
  const sources = isInUse || all.length <= STEP ? all : all.filter(({ id }) => id === select.value);
  const options = sources.map((source) => {
    const state = source.refusal || source.kind === "nested" ? " (not mounted)" : " (off)";
    return [source.id, labelOfSource(source) + (source.layer ? "" : state)] as const;
  });
  const fill = (): void => setInUse(true);
  return (
    <Select
      {...select}
      options={options}
      onPointerDown={fill}
      onFocus={fill}
      onBlur={() => setInUse(false)}
    />
  );
}
