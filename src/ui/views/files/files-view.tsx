import { CircleCheck, Download, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { baseName, withoutExtension } from "../../../bytes/paths.ts";
import type { SourceView } from "../../../engine/files/overview.ts";
import type { CopyView } from "../../../engine/views.ts";
import { isFolderId, keyOfId } from "../../../layering/tree-ids.ts";
import { showControls } from "../../../wording/escape.ts";
import { countOf, formatSize } from "../../../wording/format.ts";
import { Button } from "../../controls/buttons.tsx";
import { WhySkipped } from "../../controls/source-status.tsx";
import { Split } from "../../controls/split.tsx";
import { useModel, useOverview, usePlace, useQuery, model } from "../../controls/use-model.ts";
import { allSources } from "../../model/overview.ts";
import { downloadZip } from "../../model/saving.ts";
import { shownCopy, soleId } from "../../model/selection.ts";
import { FilePane } from "./file-pane.tsx";
import { LayeringPanel } from "./layering-panel.tsx";
import { SelectionPane } from "./selection-pane.tsx";
import { TreePane } from "./tree-pane.tsx";
import "./files.css";

export function FilesView(): ReactElement {
  const selection = usePlace("selection");
  const id = soleId(selection);
  const key = id && !isFolderId(id) ? keyOfId(id) : undefined;
  const source = selection.at(0)?.filter.source;
  const focus = usePlace("focus");
  const comparisons = useModel((state) => state.comparisons);
  const query = useQuery("pathDetails", key === undefined ? undefined : { key, source }, comparisons);
  // Keeping the last file for the moment until the next arrives stops the panes from flickering.
  const details = key === undefined ? undefined : query.latest;
  const copy = details && shownCopy(details, focus, source);

  const overview = useOverview();
  const archive = allSources(overview).find((each) => each.id === overview.soleArchive);
  // The first two panes keep their places, so that an editor stays open as its first change starts a draft.
  return (
    <>
      {archive && <ArchiveBar archive={archive} shown={copy} />}
      <Split id="files" shares={archive ? [29, 71] : [29, 45, 26]}>
        <TreePane />
        {key === undefined ? (
          <SelectionPane />
        ) : (
          <FilePane copy={copy} details={details} isStale={!query.data} />
        )}
        <LayeringPanel details={details} shown={copy} isStale={!query.data} />
      </Split>
    </>
  );
}

/** Heads Files while one archive is all that is open. Whether it mounts is all that there is to say of its layering. */
function ArchiveBar({ archive, shown }: { archive: SourceView; shown?: CopyView }): ReactElement {
  const { profile, files, bytes } = useOverview();
  const health = useQuery("verifyCopies", shown && { refs: [shown.ref] }).data?.[0];
  const fault = health?.damage ?? health?.checksumWarning;
  const name = showControls(archive.name);
  return (
    <div className="toolbar archive-bar">
      <section className="grow" aria-label="Layering">
        <h2 className="title">
          {name}{" "}
          {archive.canBrowse && (
            <span className="muted">
              {countOf(files, "file")} · {bytes === undefined ? "…" : formatSize(bytes)}
            </span>
          )}
        </h2>
        <p className={archive.refusal ? "warning" : "good"}>
          {archive.refusal ? <TriangleAlert /> : <CircleCheck />}
          {profile.name} would {archive.refusal && "not "}mount it
          {!archive.refusal &&
            profile.game === "kingdoms" &&
            ", but only if it is signed or the game is started with -disablecavedogverification"}
          .
        </p>
        <WhySkipped source={archive} />
        {shown && fault && (
          <p className="warning">
            <TriangleAlert />
            {showControls(`${shown.path}: ${fault}`)}
          </p>
        )}
      </section>
      {files > 0 && (
        <Button
          primary
          icon={Download}
          label="Extract all"
          title="Save every file in a .zip"
          onClick={() =>
            downloadZip(model, { kind: "everything" }, `${withoutExtension(baseName(archive.name))}.zip`)
          }
        />
      )}
    </div>
  );
}
