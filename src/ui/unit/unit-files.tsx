import { PackagePlus } from "lucide-react";
import type { ReactElement } from "react";
import { sumOf } from "../../collections/collections.ts";
import { countOf, formatSize } from "../../wording/format.ts";
import { useQuery } from "../bridge/use-query.ts";
import { Lines } from "../controls/callout.tsx";
import { Pending } from "../controls/placeholders.tsx";
import { addToDraft } from "../draft/draft-actions.ts";

/** Puts a unit into the draft mod with all that the base game lacks, and says beforehand what that is. */
export function UnitFiles({ name }: { name: string }): ReactElement {
  const { data, error, isLoading } = useQuery("unitFiles", { name });
  if (error) return <Pending error={error} />;
  const { files = [], missing = [], hasBaseGame } = data ?? {};
  const size = formatSize(sumOf(files, ({ copy }) => copy.size));
  return (
    <div className="unit-files">
      <button
        className="button"
        disabled={isLoading || files.length === 0}
        onClick={() => void addToDraft({ kind: "copies", refs: files.map(({ copy }) => copy.ref) })}
      >
        <PackagePlus /> Put the unit in the draft
      </button>
      <div className="grow muted">
        {data && files.length === 0 && "The base game has all of this unit."}
        {files.length > 0 && (
          <details>
            <summary>
              {countOf(files.length, "file")}, {size}:{" "}
              {hasBaseGame ? "what the base game lacks" : "all that it needs of the open files"}
            </summary>
            <Lines lines={files.map(({ copy, role }) => `${copy.path} from ${copy.sourceName} (${role})`)} />
          </details>
        )}
        {missing.length > 0 && (
          <details>
            <summary>
              {countOf(missing.length, "thing")} not found{!hasBaseGame && ", which the base game may have"}
            </summary>
            <Lines lines={missing.map(({ name, role }) => `${name} (${role})`)} />
          </details>
        )}
      </div>
    </div>
  );
}
