import { memo, type ReactElement } from "react";
import { isFolderId, keyOfId } from "../../../layering/tree-ids.ts";
import { allSources, useOverview } from "../../model/overview.ts";
import { Split } from "../../controls/split.tsx";
import { useQuery } from "../../controls/use-query.ts";
import { LayeringPanel } from "./layering-panel.tsx";
import { soleId } from "../../model/selection.ts";
import { useStore } from "../../model/store.ts";
import { ArchiveBar } from "./archive-bar.tsx";
import { FilePane } from "./file-pane.tsx";
import "./files.css";
import { SelectionPane } from "./selection-pane.tsx";
import { shownCopy } from "../../model/shown-copy.ts";
import { TreePane } from "./tree-pane.tsx";

const SteadyTreePane = memo(TreePane);

export function FilesView(): ReactElement {
  const id = useStore(({ selection }) => soleId(selection));
  const key = id && !isFolderId(id) ? keyOfId(id) : undefined;
  const source = useStore(({ selection }) => selection.at(0)?.filter.source);
  const focus = useStore((state) => state.focus);
  const comparisons = useStore((state) => state.comparisons);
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
        <SteadyTreePane />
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
