import type { Source } from "./source.ts";

/** What-ifs, by source id. Nothing on disk changes. */
export interface WhatIfs {
  off: string[];
  /** Of those that are off on disk. */
  on?: string[];
  names: Record<string, string>;
}

export const NO_WHAT_IFS: WhatIfs = { off: [], names: {} };

export function hasWhatIfs({ off, on = [], names }: WhatIfs): boolean {
  return off.length + on.length + Object.keys(names).length > 0;
}

export type Switchable = Pick<Source, "id" | "isStoredOff">;

export function isSwitchedOn({ off, on }: WhatIfs, { id, isStoredOff }: Switchable): boolean {
  return isStoredOff ? (on?.includes(id) ?? false) : !off.includes(id);
}

export function withSwitch(
  whatIfs: WhatIfs,
  { id, isStoredOff = false }: Switchable,
  isOn: boolean,
): WhatIfs {
  const list = isStoredOff ? "on" : "off";
  const others = (whatIfs[list] ?? []).filter((each) => each !== id);
  return { ...whatIfs, [list]: isOn === isStoredOff ? [...others, id] : others };
}

export function whatIfsOf({ off, on = [], names }: WhatIfs, isKept: (id: string) => boolean): WhatIfs {
  return {
    off: off.filter(isKept),
    on: on.filter(isKept),
    names: Object.fromEntries(Object.entries(names).filter(([id]) => isKept(id))),
  };
}
