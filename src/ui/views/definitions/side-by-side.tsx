import type { ReactElement } from "react";
import { useState } from "react";
import type { DefinitionKind } from "../../../game/definition-files.ts";
import { useQuery } from "../../controls/use-query.ts";
import { Link } from "../../controls/link.tsx";
import { Pending } from "../../controls/placeholders.tsx";
import { Thumbnail } from "../../controls/art/thumbnail.tsx";
import { showDefinition } from "../../model/navigation.ts";
import { SidePane } from "./side-pane.tsx";
import { useTableState } from "../../model/table-state.ts";

const MAX_SIDE_BY_SIDE = 20;

export function SideBySidePane({
  kind,
  columns,
}: {
  kind: DefinitionKind;
  columns?: string[];
}): ReactElement {
  const names = useTableState(({ ticked }) => ticked[kind]) ?? [];
  const [differencesOnly, setDifferencesOnly] = useState(true);
  const { latest: data, ...query } = useQuery("sideBySide", {
    kind,
    columns,
    names: names.slice(0, MAX_SIDE_BY_SIDE),
  });
  const differs = (values: unknown[]): boolean => new Set(values).size > 1;
  function untick(): void {
    useTableState.setState(({ ticked }) => ({ ticked: { ...ticked, [kind]: [] }, panel: undefined }));
  }
  return (
    <SidePane label="Side by side" title="Side by side">
      <div className="toolbar">
        <label className="choice grow">
          <input
            type="checkbox"
            checked={differencesOnly}
            onChange={({ target }) => setDifferencesOnly(target.checked)}
          />
          Differences only
        </label>
        {names.length > MAX_SIDE_BY_SIDE && (
          <span className="muted">The first {MAX_SIDE_BY_SIDE} are shown.</span>
        )}
        {names.length < 2 && <span className="muted">Tick more rows to compare them.</span>}
        <button className="button small" onClick={untick}>
          Untick all
        </button>
      </div>
      {!data && <Pending {...query} />}
      {data && (
        <div className="scroll" tabIndex={0}>
          <table
            className="table side-by-side-table"
            aria-label="Side by side"
            style={{ minWidth: 170 + 120 * data.heads.length }}
          >
            <thead>
              <tr>
                <th>Key</th>
                {data.heads.map(({ name, displayName, picture }) => (
                  <th key={name}>
                    {picture && <Thumbnail copy={picture} side={48} />}
                    <Link title={name} onClick={() => showDefinition(kind, name)}>
                      {displayName || name}
                    </Link>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {data.lines
                .filter(({ values }) => !differencesOnly || values.length < 2 || differs(values))
                .map(({ column, values }) => (
                  <tr key={column.id} className={differs(values) ? "" : "muted"}>
                    <th scope="row" title={column.meaning}>
                      {column.title}
                    </th>
                    {values.map((value, index) => (
                      <td key={index} title={value}>
                        {value}
                      </td>
                    ))}
                  </tr>
                ))}
            </tbody>
          </table>
        </div>
      )}
    </SidePane>
  );
}
