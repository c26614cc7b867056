import { PackagePlus } from "lucide-react";
import type { ReactElement } from "react";
import { sumOf } from "../../../../collections/collections.ts";
import { countOf, formatSize } from "../../../../wording/format.ts";
import { Button } from "../../../controls/buttons.tsx";
import { FoldedLines, Lines } from "../../../controls/callout.tsx";
import { Pending } from "../../../controls/placeholders.tsx";
import { model, useQuery } from "../../../controls/use-model.ts";
import { addToDraft } from "../../../model/draft-edits.ts";

/** Puts a unit into the draft mod with all that the base game lacks, and says beforehand what that is. */
export function UnitFiles({ name }: { name: string }): ReactElement {
  const { data, error, isLoading } = useQuery("unitFiles", { name });
  if (error) return <Pending error={error} />;
  const { files = [], missing = [], notes = [], hasBaseGame } = data ?? {};
  const size = formatSize(sumOf(files, (file) => file.size));
  const lines = files.map(
    ({ path, sourceName, role }) => `${path}${sourceName ? ` from ${sourceName}` : ", new"} (${role})`,
  );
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
        <FoldedLines lines={lines}>
          {countOf(files.length, "file")}, {size}:{" "}
          {hasBaseGame ? "those that the base game does not have" : "all the open files that it needs"}
        </FoldedLines>
        <Lines lines={notes} />
        <FoldedLines lines={missing.map(({ name, role }) => `${name} (${role})`)}>
          {countOf(missing.length, "part")} not found{!hasBaseGame && " (the base game may have them)"}
        </FoldedLines>
      </div>{" "}
    </div>
  );
}
