import { BookOpen, SearchX } from "lucide-react";
import { useState, type ReactElement } from "react";
import { foldCase } from "../../bytes/letter-case.ts";
import type { DefinitionRow } from "../../engine/operations/definitions.ts";
import { DEFINITION_KINDS, type DefinitionKind } from "../../game/definition-files.ts";
import { countOf, formatNumber } from "../../wording/format.ts";
import { useQuery } from "../bridge/use-query.ts";
import { Callout } from "../controls/callout.tsx";
import { MoreButton, STEP } from "../controls/capped.tsx";
import { CopyLink, Link } from "../controls/link.tsx";
import { Empty, Pending } from "../controls/placeholders.tsx";
import { Split } from "../controls/split.tsx";
import { showDefinition } from "../state/navigation.ts";
import { setState, useStore, type State } from "../state/store.ts";
import { DefinitionPane } from "./definition-pane.tsx";
import "./definitions.css";

const PLURALS = { unit: "Units", weapon: "Weapons", feature: "Features" };

export default function DefinitionsView(): ReactElement {
  const filter = useStore((state) => state.definitionFilter);
  const chosen = useStore((state) => state.chosenDefinition);
  const [count, setCount] = useState(2 * STEP);
  const { latest: list, ...query } = useQuery("definitionList", { ...filter, offset: 0, count });
  const change = (changes: Partial<State["definitionFilter"]>): void =>
    setState({ definitionFilter: { ...filter, ...changes } });
  const kindButton = (kind?: DefinitionKind): ReactElement => (
    <button
      key={kind ?? ""}
      className="button"
      aria-pressed={filter.kind === kind}
      onClick={() => change({ kind })}
    >
      {kind ? PLURALS[kind] : "All"}{" "}
      {kind && list && <span className="muted">{formatNumber(list.counts[kind])}</span>}
    </button>
  );

  return (
    <Split id="definitions" shares={[52, 48]}>
      <div className="pane">
        <div className="toolbar">
          <input
            type="search"
            className="field definition-search"
            aria-label="Search definitions"
            placeholder="Name, file or source"
            value={filter.query}
            onChange={({ target }) => change({ query: target.value })}
          />
          {[undefined, ...DEFINITION_KINDS].map(kindButton)}
          <label className="choice">
            <input
              type="checkbox"
              checked={filter.contestedOnly}
              onChange={({ target }) => change({ contestedOnly: target.checked })}
            />
            Duplicates only
          </label>
        </div>
        {list && list.troubles.total > 0 && (
          <Callout tone="warning">
            {countOf(list.troubles.total, "file")} cannot be read as the game needs:
            <ul className="lines">
              {list.troubles.items.map(({ copy, message }) => (
                <li key={copy.path}>
                  <CopyLink copy={copy} /> in {copy.sourceName}: {message}
                </li>
              ))}
            </ul>
          </Callout>
        )}
        {!list && <Pending {...query} />}
        {list?.total === 0 && <Empty icon={SearchX} title="No definition matches" />}
        {list && list.total > 0 && (
          <div className="scroll">
            <table className="table definitions" aria-label="Definitions">
              <thead>
                <tr>
                  <th>Name</th>
                  <th className="kind-column">Kind</th>
                  <th className="source-column">Source</th>
                  <th className="number">Ignored</th>
                </tr>
              </thead>
              <tbody>
                {list.rows.map((row) => (
                  <Row
                    key={`${row.kind}:${row.name}`}
                    row={row}
                    isChosen={row.kind === chosen?.kind && foldCase(row.name) === foldCase(chosen.name)}
                  />
                ))}
              </tbody>
            </table>
            <MoreButton left={list.total - list.rows.length} onClick={() => setCount(count * 2)} />
          </div>
        )}
      </div>
      {chosen ? (
        <DefinitionPane key={`${chosen.kind}:${chosen.name}`} {...chosen} />
      ) : (
        <Empty icon={BookOpen} title="Choose a definition">
          <p>
            First files hide each other by path. Then, of the files that are left, the first to define a name
            wins. Where the game does not load that one, its page says why.
          </p>
        </Empty>
      )}
    </Split>
  );
}

function Row({ row, isChosen }: { row: DefinitionRow; isChosen: boolean }): ReactElement {
  const { kind, name, title, shown, status, why, ignored } = row;
  return (
    <tr aria-current={isChosen} onClick={() => showDefinition(kind, name)}>
      <td>
        <Link className="plain">{name}</Link> <span className="muted">{title}</span>
      </td>
      <td className="muted">{kind}</td>
      <td title={why ?? `${shown.copy.path}:${shown.line}`}>
        {status === "not loaded" && <span className="tag error">not loaded</span>}
        {status === "replaced" && <span className="tag warning">replaced</span>} {shown.copy.sourceName}
      </td>
      <td className="number">
        {ignored > 0 && <span className="tag warning">+{formatNumber(ignored)}</span>}
      </td>
    </tr>
  );
}
