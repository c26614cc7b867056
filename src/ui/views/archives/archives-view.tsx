import { Archive, Combine, FileDown, FolderDown, ShieldCheck } from "lucide-react";
import { memo, useState, type ReactElement } from "react";
import { distinct } from "../../../collections/collections.ts";
import type { SourceVerification } from "../../../engine/archives/archives.ts";
import type { SourceView } from "../../../engine/files/overview.ts";
import { formatNumber } from "../../../wording/format.ts";
import { allSources, labelOf, namesakesOf, useOverview } from "../../model/overview.ts";
import { STEP, useCapped } from "../../controls/capped.tsx";
import { Link } from "../../controls/link.tsx";
import { Empty } from "../../controls/placeholders.tsx";
import { Split } from "../../controls/split.tsx";
import { GroupTag } from "../../controls/group-tag.tsx";
import { switchSource } from "../../model/choices.ts";
import { inspectSource } from "../../model/navigation.ts";
import { saveReport } from "../../model/saving.ts";
import { getState, setState, useStore } from "../../model/store.ts";
import "./archives.css";
import { SourcePane } from "./source-pane.tsx";
import { useVerification, verifySources } from "../../model/verification.ts";
import { isSwitchedOn } from "../../../layering/what-ifs.ts";
import { FolderBar } from "./folder-bar.tsx";
import { FolderPane } from "./folder-pane.tsx";

export default function ArchivesView(): ReactElement {
  const overview = useOverview();
  const sources = useSteadyOrder(allSources(overview));
  const chosenId = useStore((state) => state.chosenSource);
  const pane = useStore((state) => state.archivesPane);
  const [query, setQuery] = useState("");
  const [shown, more] = useCapped(
    sources.filter(({ name }) => name.toLowerCase().includes(query.trim().toLowerCase())),
  );
  const chosen = sources.find(({ id }) => id === chosenId) ?? sources.at(0);
  if (!chosen) return <Empty icon={Archive} title="No archives are open" />;

  const archives = sources.filter(({ kind }) => kind === "archive" || kind === "nested");
  const hasLoose = sources.some(({ kind }) => kind === "loose");
  const mods = archives.filter(({ isBase, layer }) => layer && !isBase).map(({ id }) => id);
  const ranks = new Map(overview.mounted.map(({ id }, index) => [id, index + 1]));
  return (
    <Split id="archives" shares={[62, 38]}>
      <div className="pane">
        <div className="toolbar">
          <input
            type="search"
            className="field grow archive-filter"
            aria-label="Filter archives"
            placeholder="Filter by name"
            value={query}
            onChange={({ target }) => setQuery(target.value)}
          />
          <button
            className="button"
            disabled={archives.length === 0}
            onClick={() => verifySources(archives, hasLoose)}
          >
            <ShieldCheck /> Verify all
          </button>
          <button
            className="button"
            disabled={archives.filter(({ canBrowse }) => canBrowse).length < 2}
            onClick={() => setState({ exporting: { scope: { kind: "sources", ids: mods } } })}
          >
            <Combine /> Merge…
          </button>
          <button
            className="button"
            onClick={() => setState({ exporting: { scope: { kind: "everything" }, destination: "folder" } })}
          >
            <FolderDown /> Flatten…
          </button>
          <button className="button quiet" title="Save the layering report" onClick={() => saveReport("md")}>
            <FileDown /> Report
          </button>
          <button
            className="button quiet"
            title="Save the layering report as JSON"
            onClick={() => saveReport("json")}
          >
            <FileDown /> JSON
          </button>
        </div>
        <div className="scroll sources-box">
          <table className="table sources" aria-label="Sources">
            <thead>
              <tr>
                <th>On</th>
                <th className="number">#</th>
                <th>Source</th>
                <th>Mounts as</th>
                <th className="number">Files</th>
                <th className="number" title="Paths where it hides another source's copy">
                  Won
                </th>
                <th className="number" title="Paths where another source hides its copy">
                  Lost
                </th>
                <th className="number" title="Paths that no other source has">
                  Unique
                </th>
              </tr>
            </thead>
            <tbody>
              {shown.map((source) => (
                <SourceRow
                  key={source.id}
                  source={source}
                  rank={ranks.get(source.id)}
                  isChosen={source === chosen && !pane}
                />
              ))}
            </tbody>
          </table>
          {more}
        </div>
        <FolderBar />
      </div>
      {pane ? <FolderPane name={pane} /> : <SourcePane key={chosen.id} source={chosen} />}
    </Split>
  );
}

/** A source that is switched off keeps its row, so that the switch stays under the pointer. */
function useSteadyOrder(sources: SourceView[]): SourceView[] {
  const { off } = useOverview();
  const [order, setOrder] = useState(() =>
    // At the end of a list that is cut off, they would be out of sight.
    distinct([...(sources.length > STEP ? off : []), ...sources]).map(({ id }) => id),
  );
  const offIds = new Set(off.map(({ id }) => id));
  const steady = sources.filter(({ id }) => !offIds.has(id));
  const placeOf = ({ id }: SourceView): number => (order.includes(id) ? order.indexOf(id) : order.length);
  for (const source of off.toSorted((a, b) => placeOf(a) - placeOf(b)))
    steady.splice(placeOf(source), 0, source);
  if (steady.length !== order.length || steady.some(({ id }, index) => id !== order[index]))
    setOrder(steady.map(({ id }) => id));
  return steady;
}

const SourceRow = memo(function SourceRow({
  source,
  rank,
  isChosen,
}: {
  source: SourceView;
  rank?: number;
  isChosen: boolean;
}): ReactElement {
  const { id, kind, layer, files, canBrowse } = source;
  const isOn = useStore(({ whatIfs }) => isSwitchedOn(whatIfs, source));
  const overview = useOverview();
  const verification = useVerification(id);
  const figures = [canBrowse ? files : undefined, layer?.won, layer?.lost, layer?.unique];
  return (
    <tr aria-current={isChosen} onClick={() => inspectSource(id)}>
      <td>
        {kind !== "nested" && (
          <input
            type="checkbox"
            role="switch"
            className="switch"
            aria-label={`${labelOf(source)} on`}
            checked={isOn}
            onChange={({ target }) => switchSource(source, target.checked, namesakesOf(source, overview))}
            onClick={(event) => getState().archivesPane && event.stopPropagation()}
          />
        )}
      </td>
      <td className="number muted">{rank}</td>
      <td>
        <div className="cell">
          <Link className={`plain clip ${layer ? "" : "muted"}`} title={source.name}>
            {labelOf(source)}
          </Link>
          {layer?.isHidden && <span className="tag warning">fully hidden</span>}
          {verification && <VerifiedTag result={verification} canBrowse={canBrowse} />}
        </div>
      </td>
      <td>
        <GroupTag source={source} />
      </td>
      {figures.map((figure, index) => (
        <td key={index} className={`number ${figure ? "" : "muted"}`}>
          {figure === undefined ? "" : formatNumber(figure)}
        </td>
      ))}
    </tr>
  );
});

function VerifiedTag({
  result,
  canBrowse,
}: {
  result: SourceVerification;
  canBrowse: boolean;
}): ReactElement | null {
  const { fault, damaged, wrongChecksums } = result;
  if (fault) return <span className="tag error">cannot be opened</span>;
  if (damaged.total > 0) return <span className="tag error">{formatNumber(damaged.total)} damaged</span>;
  if (wrongChecksums > 0)
    return <span className="tag warning">{formatNumber(wrongChecksums)} with a wrong checksum</span>;
  return canBrowse ? <span className="tag good">undamaged</span> : null;
}
