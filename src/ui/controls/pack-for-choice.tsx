import type { ReactElement } from "react";
import type { PackFor } from "../../engine/packs/destinations.ts";
import { Select } from "./fields.tsx";

const OPTIONS: Record<PackFor, string> = { base: "For the base game", install: "For this install" };

export function PackForChoice({
  value,
  onChange,
}: {
  value: PackFor;
  onChange: (value: PackFor) => void;
}): ReactElement {
  return (
    <Select
      aria-label="Where it must work"
      title="For the base game, it brings all that other players may lack. For this install, it relies on the open mods."
      value={value}
      options={OPTIONS}
      onChange={onChange}
    />
  );
}
