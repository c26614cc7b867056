import { ChartScatter, Network, Table2 } from "lucide-react";
import type { ReactElement } from "react";
import type { TableOutline } from "../../../engine/table/table.ts";
import { DEFINITION_KINDS } from "../../../game/definition-files.ts";
import { Button } from "../../controls/buttons.tsx";
import { SearchField } from "../../controls/fields.tsx";
import { model, usePlace } from "../../controls/use-model.ts";
import { useTableChoice } from "./use-table-choice.ts";

const KINDS = {
  unit: { label: "Units", example: "canfly=1  MaxDamage>2000  Category~KBOT" },
  weapon: { label: "Weapons", example: "range>500  ballistic=1" },
  feature: { label: "Features", example: "metal>100  blocking=1" },
};

const MODES = [
  { mode: "table", label: "Table", Icon: Table2 },
  { mode: "chart", label: "Chart", Icon: ChartScatter },
  { mode: "tree", label: "Build tree", Icon: Network },
] as const;

interface Props {
  counts: TableOutline["counts"];
  mode: (typeof MODES)[number]["mode"];
  hasTree: boolean;
}

export function FilterBar({ counts, mode, hasTree }: Props): ReactElement {
  const kind = usePlace("definitionKind");
  const { filter, setFilter } = useTableChoice(kind);
  return (
    <div className="toolbar">
      {DEFINITION_KINDS.map((each) => (
        <Button
          key={each}
          label={KINDS[each].label}
          count={counts[each]}
          aria-pressed={each === kind}
          onClick={() => model.go({ definitionKind: each })}
        />
      ))}
      <SearchField
        className="filter"
        label="Search definitions"
        placeholder={`Any text, or ${KINDS[kind].example}`}
        title="Type words or conditions. A condition is a column, then = != > < >= <= or ~ (contains), then a value. A row must match them all."
        disabled={mode === "tree"}
        value={filter}
        onChange={setFilter}
      />
      <div className="modes" role="group" aria-label="Show as">
        {MODES.filter((each) => hasTree || each.mode !== "tree").map(({ label, Icon, ...each }) => (
          <Button
            key={label}
            quiet
            icon={Icon}
            iconOnly="if-narrow"
            label={label}
            aria-pressed={each.mode === mode}
            onClick={() => model.change("table", each)}
          />
        ))}
      </div>
    </div>
  );
}
