import { PackagePlus } from "lucide-react";
import type { ReactElement } from "react";
import { sumOf } from "../../../../collections/collections.ts";
import { countOf, formatSize } from "../../../../wording/format.ts";
import { Button } from "../../../controls/buttons.tsx";
import { Lines } from "../../../controls/callout.tsx";
import { Pending } from "../../../controls/placeholders.tsx";
import { model, useQuery } from "../../../controls/use-model.ts";
import { addToDraft } from "../../../model/draft-edits.ts";

/** Puts a unit into the draft mod with all that the base game lacks, and says beforehand what that is. */
export function UnitFiles({ name }: { name: string }): ReactElement {
  const { data, error, isLoading } = useQuery("unitFiles", { name });
  if (error) return <Pending error={error} />;
  const { files = [], missing = [], notes = [], hasBaseGame } = data ?? {};
  const size = formatSize(sumOf(files, (file) => file.size));
  return (
    <div className="unit-files">
      <Button
        icon={PackagePlus}
        label="Put the unit in the draft"
        disabled={isLoading || files.length === 0}
        onClick={() => addToDraft(model, "addUnitToDraft", { name })}
      />
      <div className="grow muted">
        {data && files.length === 0 && "The base game has every file of this unit."}
        {files.length > 0 && (
          <details>
            <summary>
              {countOf(files.length, "file")}, {size}:{" "}
              {hasBaseGame ? "those that the base game does not have" : "all the open files that it needs"}
            </summary>
            <Lines
              lines={files.map(
                ({ path, sourceName, role }) =>
                  `${path}${sourceName ? ` from ${sourceName}` : ", new"} (${role})`,
              )}
            />
          </details>
        )}
        <Lines lines={notes} />
        {missing.length > 0 && (
          <details>
            <summary>
              {countOf(missing.length, "part")} not found{!hasBaseGame && " (the base game may have them)"}
            </summary>
            <Lines lines={missing.map(({ name, role }) => `${name} (${role})`)} />
          </details>
        )}
      </div>
    </div>
  );
}
