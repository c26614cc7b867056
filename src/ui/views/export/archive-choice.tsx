import type { ReactElement } from "react";
import type { SourceView } from "../../../engine/files/overview.ts";
import { labelOfSource } from "../../../layering/source.ts";
import { countOf } from "../../../wording/format.ts";
import { Checkbox } from "../../controls/fields.tsx";
import { useCapped } from "../../controls/lists.tsx";
import { useOverview } from "../../controls/use-model.ts";
import { allSources } from "../../model/overview.ts";
import { toggled } from "../../model/toggled.ts";

interface Props {
  ids: string[];
  /** By default, all that can be read. */
  isOffered?: (source: SourceView) => boolean;
  onChange: (ids: string[]) => void;
}

export function ArchiveChoice({ ids, isOffered = () => true, onChange }: Props): ReactElement {
  const [shown, more] = useCapped(
    allSources(useOverview()).filter((each) => each.canBrowse && isOffered(each)),
  );
  return (
    <div className="checklist box" role="group" aria-label="Archives to include">
      {shown.map((source) => (
        <Checkbox
          key={source.id}
          checked={ids.includes(source.id)}
          onChange={(isOn) => onChange(toggled(ids, source.id, isOn))}
        >
          <span className="clip grow">{labelOfSource(source)}</span>
          <span className="muted number">{countOf(source.files, "file")}</span>
        </Checkbox>
      ))}
      {more}
    </div>
  );
}
