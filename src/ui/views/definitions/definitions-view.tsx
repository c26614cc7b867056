import type { ReactElement } from "react";
import type { RowChoice, TableOutline } from "../../../engine/table/table.ts";
import { CopyLink } from "../../controls/buttons.tsx";
import { ListCallout } from "../../controls/callout.tsx";
import { Pending } from "../../controls/placeholders.tsx";
import { Split } from "../../controls/split.tsx";
import { useFolder, usePlace, useQuery } from "../../controls/use-model.ts";
import { BuildTreePane } from "./build-tree-pane.tsx";
import { ChangePane } from "./change-pane.tsx";
import { DefinitionPane } from "./definition-pane.tsx";
import { ImportPane, WaitingPane } from "./edit-review.tsx";
import { FilterBar } from "./filter-bar.tsx";
import { SideBySidePane } from "./side-by-side.tsx";
import { TableChart } from "./table-chart.tsx";
import { TablePane } from "./table-pane.tsx";
import { useTableChoice } from "./use-table-choice.ts";
import { WaitingBars } from "./waiting-bars.tsx";
import "./definitions.css";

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
