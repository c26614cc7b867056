import { Archive, Combine, PackagePlus, FolderDown, ShieldCheck } from "lucide-react";
import { memo, useState, type ReactElement, type ReactNode } from "react";
import { distinct } from "../../../collections/collections.ts";
import type { SourceVerification } from "../../../engine/archives/verify.ts";
import type { SourceView } from "../../../engine/files/overview.ts";
import type { Scope } from "../../../engine/files/scope.ts";
import type { Destination } from "../../../export/stored-order.ts";
import { labelOfSource } from "../../../layering/source.ts";
import { isSwitchedOn } from "../../../layering/what-ifs.ts";
import { formatNumber } from "../../../wording/format.ts";
import { Button, Link } from "../../controls/buttons.tsx";
import { Checkbox, SearchField } from "../../controls/fields.tsx";
import { STEP, Table } from "../../controls/lists.tsx";
import { Empty } from "../../controls/placeholders.tsx";
import { GroupTag } from "../../controls/source-status.tsx";
import { Split } from "../../controls/split.tsx";
import { model, useFolder, useModel, useOverview, usePlace } from "../../controls/use-model.ts";
import { verifySources } from "../../model/checking.ts";
import { inspectSource, showDialog, shownArchivesPane } from "../../model/navigation.ts";
import { allSources, namesakesOf } from "../../model/overview.ts";
import { download } from "../../model/saving.ts";
import { switchSource } from "../../model/settings.ts";
import { FolderBar, FolderPane } from "./folder-pane.tsx";
import { SourcePane } from "./source-pane.tsx";
import "./archives.css";

const figureHead = (text: string, title?: string): ReactElement => (
  <th className="number" title={title}>
    {text}
  </th>
);
const HEADS = [
  ...["On", figureHead("#"), "Source", "Mounts as", figureHead("Files")],
  figureHead("Won", "Files where it hides another source's copy"),
  figureHead("Lost", "Files where another source hides its copy"),
  figureHead("Unique", "Files that no other source has"),
];

export function ArchivesView(): ReactElement {
  const overview = useOverview();
  const sources = useSteadyOrder(allSources(overview));
  const chosenId = usePlace("chosenSource");
  const pane = useModel(({ folder }) => shownArchivesPane(folder));
  const [query, setQuery] = useState("");
  const shown = sources.filter(({ name }) => name.toLowerCase().includes(query.trim().toLowerCase()));
  const chosen = sources.find(({ id }) => id === chosenId) ?? sources.at(0);
  if (!chosen) return <Empty icon={Archive} title="No archives are open" />;

  const archives = sources.filter(({ kind }) => kind === "archive" || kind === "nested");
  const hasLoose = sources.some(({ kind }) => kind === "loose");
  const mods = sources
    .filter(({ kind, isBase, layer }) => kind !== "loose" && layer && !isBase)
    .map(({ id }) => id);
  const saveReport = (format: "json" | "md"): unknown =>
    download(model, "Writing the report", "saveReport", { format });
  const startExport = (scope: Scope, destination?: Destination) => () =>
    showDialog(model, { kind: "export", scope, destination });
  const ranks = new Map(overview.mounted.map(({ id }, index) => [id, index + 1]));
  return (
    <Split id="archives" shares={[62, 38]}>
      <div className="pane">
        <div className="toolbar">
          <SearchField className="filter" label="Filter archives" value={query} onChange={setQuery} />
          <Button
            icon={ShieldCheck}
            label="Verify all"
            disabled={archives.length === 0}
            onClick={() => verifySources(model, archives, hasLoose)}
          />
          {overview.profile.game === "ta" && (
            <Button
              icon={PackagePlus}
              label="Make a pack…"
              title="One archive of the units and maps of several mods, without their clashes"
              disabled={sources.every(
                ({ kind, isBase, canBrowse }) => kind === "loose" || isBase || !canBrowse,
              )}
              onClick={() => showDialog(model, { kind: "pack", ids: mods })}
            />
          )}
          <Button
            icon={Combine}
            label="Merge…"
            disabled={sources.filter(({ kind, canBrowse }) => canBrowse && kind !== "loose").length < 2}
            onClick={startExport({ kind: "sources", ids: mods })}
          />
          <Button
            icon={FolderDown}
            label="Flatten…"
            onClick={startExport({ kind: "everything" }, "folder")}
          />
          <Button quiet label="Report" title="Save the layering report" onClick={() => saveReport("md")} />
          <Button
            quiet
            label="JSON"
            title="Save the layering report as JSON"
            onClick={() => saveReport("json")}
          />
        </div>
        <div className="scroll sources-box">
          <Table className="sources" label="Sources" heads={HEADS} items={shown}>
            {(source) => (
              <SourceRow
                key={source.id}
                source={source}
                rank={ranks.get(source.id)}
                isChosen={source === chosen && !pane}
              />
            )}
          </Table>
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

interface SourceRowProps {
  source: SourceView;
  rank?: number;
  isChosen: boolean;
}

const SourceRow = memo(function SourceRow({ source, rank, isChosen }: SourceRowProps): ReactElement {
  const { id, kind, layer, files, canBrowse } = source;
  const isOn = useModel(({ folder }) => isSwitchedOn(folder.whatIfs, source));
  const overview = useOverview();
  const verification = useFolder("verified").sources?.get(id);
  const figures = [canBrowse ? files : undefined, layer?.won, layer?.lost, layer?.unique];
  return (
    <tr aria-current={isChosen} onClick={() => inspectSource(model, id)}>
      <td>
        {kind !== "nested" && (
          <Checkbox
            role="switch"
            className="switch"
            aria-label={`${labelOfSource(source)} on`}
            checked={isOn}
            onChange={(isNowOn) => switchSource(model, source, isNowOn, namesakesOf(source, overview))}
            onClick={(event) => shownArchivesPane(model.folder) && event.stopPropagation()}
          />
        )}
      </td>
      <td className="number muted">{rank}</td>
      <td>
        <div className="cell">
          <Link className={`plain clip ${layer ? "" : "muted"}`} title={source.name}>
            {labelOfSource(source)}
          </Link>
          {layer?.isHidden && <span className="tag warning">fully hidden</span>}
          {verification && verifiedTag(verification, canBrowse)}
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

function verifiedTag({ fault, damaged, wrongChecksums }: SourceVerification, canBrowse: boolean): ReactNode {
  if (fault) return <span className="tag error">cannot be opened</span>;
  if (damaged.total > 0) return <span className="tag error">{formatNumber(damaged.total)} damaged</span>;
  if (wrongChecksums > 0)
    return <span className="tag warning">{formatNumber(wrongChecksums)} with a wrong checksum</span>;
  return canBrowse ? <span className="tag good">undamaged</span> : null;
}
