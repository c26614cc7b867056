import { ChartScatter, Network, Table2 } from "lucide-react";
import type { ReactElement } from "react";
import type { RowChoice, TableOutline } from "../../../engine/table/table.ts";
import { DEFINITION_KINDS } from "../../../game/definition-files.ts";
import { CopyLink, Button } from "../../controls/buttons.tsx";
import { ListCallout } from "../../controls/callout.tsx";
import { SearchField } from "../../controls/fields.tsx";
import { Pending } from "../../controls/placeholders.tsx";
import { Split } from "../../controls/split.tsx";
import { useFolder, usePlace, useQuery, model } from "../../controls/use-model.ts";
import { BuildTreePane } from "./build-tree-pane.tsx";
import { ChangePane } from "./change-pane.tsx";
import { DefinitionPane } from "./definition-pane.tsx";
import { ImportPane, WaitingBars, WaitingPane } from "./edit-review.tsx";
import { SideBySidePane } from "./side-by-side.tsx";
import { TableChart } from "./table-chart.tsx";
import { TablePane } from "./table-pane.tsx";
import { useTableChoice } from "./use-table-choice.ts";
import "./definitions.css";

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

export default function DefinitionsView(): ReactElement {
  const kind = usePlace("definitionKind");
  const chosen = usePlace("chosenDefinition");
  const { panel, duplicatesOnly, mode: wantedMode } = useFolder("table");
  const { filter, sort, columns } = useTableChoice(kind);
  const { latest, ...query } = useQuery("tableOutline", { kind, columns });
  if (!latest) return <Pending {...query} />;

  const outline = latest.kind === kind ? latest : undefined;
  const hasTree = kind === "unit" && latest.game === "ta";
  const mode = wantedMode === "tree" && !hasTree ? "table" : wantedMode;
  const rows: RowChoice = { kind, filter, sort, duplicatesOnly, columns };
  const main = (
    <div className="pane">
      <FilterBar counts={latest.counts} mode={mode} hasTree={hasTree} />
      <ListCallout
        noun="file"
        lines={{ ...latest.troubles, items: latest.troubles.items.map(describeTrouble) }}
      >
        cannot be read properly by the game:
      </ListCallout>
      {outline && mode === "table" && <TablePane key={kind} rows={rows} outline={outline} />}
      {outline && mode === "chart" && <TableChart rows={rows} outline={outline} />}
      {mode === "tree" && <BuildTreePane />}
      <WaitingBars />
    </div>
  );

  function sidePane(): ReactElement | undefined {
    if (panel?.kind === "import") return <ImportPane request={panel.request} />;
    if (panel?.kind === "waiting") return <WaitingPane key={panel.id} id={panel.id} />;
    if (panel?.kind === "sideBySide") return <SideBySidePane kind={kind} columns={columns} />;
    if (panel) return outline && <ChangePane rows={rows} outline={outline} />;
    return chosen && <DefinitionPane key={`${chosen.kind}:${chosen.name}`} {...chosen} />;
  }
  const side = sidePane();
  return (
    <Split id="definitions" shares={side ? [56, 44] : [100]}>
      {side ? [main, side] : [main]}
    </Split>
  );
}

function describeTrouble({ copy, message }: TableOutline["troubles"]["items"][number]): ReactElement {
  return (
    <>
      <CopyLink copy={copy} /> in {copy.sourceName}: {message}
    </>
  );
}

interface Props {
  counts: TableOutline["counts"];
  mode: (typeof MODES)[number]["mode"];
  hasTree: boolean;
}

function FilterBar({ counts, mode, hasTree }: Props): ReactElement {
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
      <div className="modes line" role="group" aria-label="Show as">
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
