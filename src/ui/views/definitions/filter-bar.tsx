import { ChartScatter, Network, Table2 } from "lucide-react";
import type { ReactElement } from "react";
import type { TableOutline } from "../../../engine/table/table.ts";
import { DEFINITION_KINDS } from "../../../game/definition-files.ts";
import { formatNumber } from "../../../wording/format.ts";
import { setState, useStore } from "../../model/store.ts";
import { useTableChoice, useTableState } from "../../model/table-state.ts";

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
  const kind = useStore((state) => state.definitionKind);
  const [{ filter }, change] = useTableChoice(kind);
  return (
    <div className="toolbar">
      {DEFINITION_KINDS.map((each) => (
        <button
          key={each}
          className="button"
          aria-pressed={each === kind}
          onClick={() => setState({ definitionKind: each })}
        >
          {KINDS[each].label} <span className="muted">{formatNumber(counts[each])}</span>
        </button>
      ))}
      <input
        type="search"
        className="field definition-search"
        aria-label="Search definitions"
        placeholder={`Any text, or ${KINDS[kind].example}`}
        title="Words, and conditions on any column with = != > < >= <= and ~ (contains). A row must meet them all."
        spellCheck={false}
        disabled={mode === "tree"}
        value={filter}
        onChange={({ target }) => change({ filter: target.value })}
      />
      <div className="modes" role="group" aria-label="Show as">
        {MODES.filter((each) => hasTree || each.mode !== "tree").map(({ label, Icon, ...each }) => (
          <button
            key={label}
            className="button quiet"
            title={label}
            aria-label={label}
            aria-pressed={each.mode === mode}
            onClick={() => useTableState.setState(each)}
          >
            <Icon /> <span>{label}</span>
          </button>
        ))}
      </div>
    </div>
  );
}
