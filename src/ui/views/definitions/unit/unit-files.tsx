import { PackagePlus } from "lucide-react";
import type { ReactElement } from "react";
import { sumOf } from "../../../../collections/collections.ts";
import { countOf, formatSize } from "../../../../wording/format.ts";
import { useQuery } from "../../../controls/use-query.ts";
import { Lines } from "../../../controls/callout.tsx";
import { Pending } from "../../../controls/placeholders.tsx";
import { addUnitToDraft } from "../../../model/draft-actions.ts";

/** Puts a unit into the draft mod with all that the base game lacks, and says beforehand what that is. */
export function UnitFiles({ name }: { name: string }): ReactElement {
  const { data, error, isLoading } = useQuery("unitFiles", { name });
  if (error) return <Pending error={error} />;
  const { files = [], missing = [], notes = [], hasBaseGame } = data ?? {};
  const size = formatSize(sumOf(files, (file) => file.size));
  return (
    <div className="unit-files">
      <button
        className="button"
        disabled={isLoading || files.length === 0}
        onClick={() => void addUnitToDraft(name)}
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
            <Lines
              lines={files.map(
                ({ path, sourceName, role }) =>
                  `${path}${sourceName ? ` from ${sourceName}` : ", written for it"} (${role})`,
              )}
            />
          </details>
        )}
        {notes.length > 0 && <Lines lines={notes} />}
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
