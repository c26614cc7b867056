import type { ReactNode } from "react";
import { listOf } from "../../wording/format.ts";
import { Checkbox } from "./fields.tsx";
import { useQuery } from "./use-model.ts";

interface Props {
  unit: string;
  path: string;
  isForAll: boolean;
  className?: string;
  onChange: (isForAll: boolean) => void;
}

/** Says who else uses a unit's model or sound, and lets a change reach them too. */
export function SharedPart({ unit, path, isForAll, className = "stack", onChange }: Props): ReactNode {
  const { data: others = [] } = useQuery("otherUsers", { unit, path });
  if (others.length === 0) return null;
  return (
    <div className={className}>
      <span className="grow muted">
        {listOf(others)} {others.length > 1 ? "use" : "uses"} it too.
        {!isForAll && ` A change gives ${unit} a copy of its own.`}
      </span>
      <Checkbox checked={isForAll} onChange={onChange}>
        Change it for all of them
      </Checkbox>
    </div>
  );
}
