import type { ReactElement } from "react";
import type { RowChoice, TableOutline } from "../../../engine/table/table.ts";
import { countOf } from "../../../wording/format.ts";
import { useQuery } from "../../controls/use-query.ts";
import { Callout } from "../../controls/callout.tsx";
import { lazyPart } from "../../controls/lazy-part.tsx";
import { CopyLink } from "../../controls/link.tsx";
import { Pending } from "../../controls/placeholders.tsx";
import { Split } from "../../controls/split.tsx";
import { useStore } from "../../model/store.ts";
import { BuildTreePane } from "./build-tree-pane.tsx";
import { ChangePane } from "./change-pane.tsx";
import { DefinitionPane } from "./definition-pane.tsx";
import "./definitions.css";
import { ImportPane, WaitingPane } from "./edit-review.tsx";
import { FilterBar } from "./filter-bar.tsx";
import { SideBySidePane } from "./side-by-side.tsx";
import { TablePane } from "./table-pane.tsx";
import { useTableChoice, useTableState } from "../../model/table-state.ts";
import { WaitingBars } from "./waiting-bars.tsx";

const TableChart = lazyPart(() => import("./table-chart.tsx"));

export default function DefinitionsView(): ReactElement {
  const kind = useStore((state) => state.definitionKind);
  const chosen = useStore((state) => state.chosenDefinition);
  const { panel, duplicatesOnly, mode: wantedMode } = useTableState();
  const [{ filter, sort, columns }] = useTableChoice(kind);
  const { latest, ...query } = useQuery("tableOutline", { kind, columns });
  if (!latest) return <Pending {...query} />;

  const outline = latest.kind === kind ? latest : undefined;
  const hasTree = kind === "unit" && latest.game === "ta";
  const mode = wantedMode === "tree" && !hasTree ? "table" : wantedMode;
  const rows: RowChoice = { kind, filter, sort, duplicatesOnly, columns };
  const main = (
    <div className="pane">
      <FilterBar counts={latest.counts} mode={mode} hasTree={hasTree} />
      <Troubles {...latest.troubles} />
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

function Troubles({ items, total }: TableOutline["troubles"]): ReactElement | null {
  if (total === 0) return null;
  return (
    <Callout tone="warning">
      {countOf(total, "file")} cannot be read as the game needs:
      <ul className="lines">
        {items.map(({ copy, message }) => (
          <li key={copy.path}>
            <CopyLink copy={copy} /> in {copy.sourceName}: {message}
          </li>
        ))}
      </ul>
    </Callout>
  );
}
