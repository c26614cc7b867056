import type { ReactElement } from "react";
import { isFolderId, keyOfId } from "../../../layering/tree-ids.ts";
import { Split } from "../../controls/split.tsx";
import { useModel, useOverview, usePlace, useQuery } from "../../controls/use-model.ts";
import { allSources } from "../../model/overview.ts";
import { shownCopy, soleId } from "../../model/selection.ts";
import { ArchiveBar } from "./archive-bar.tsx";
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
