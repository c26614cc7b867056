import { Search, SearchX } from "lucide-react";
import { memo, useEffect, useRef, type ReactElement } from "react";
import type { TreeApi } from "react-arborist";
import type { FileFilter } from "../../engine/files/file-filter.ts";
import type { TreeRow } from "../../engine/files/tree.ts";
import { ROOT_ID } from "../../layering/tree-ids.ts";
import { countOf } from "../../wording/format.ts";
import { useOverview } from "../bridge/overview.ts";
import { useQuery } from "../bridge/use-query.ts";
import { Empty, Pending } from "../controls/placeholders.tsx";
import { SourceSelect } from "../controls/source-select.tsx";
import { useSize } from "../controls/use-size.ts";
import { changeFilter } from "../state/navigation.ts";
import { newStep, select } from "../state/selection.ts";
import { INITIAL_BROWSING, useStore } from "../state/store.ts";
import { FileTree } from "./file-tree.tsx";
import { LacksSizes } from "./tree-row.tsx";

export function TreePane(): ReactElement {
  const filter = useStore((state) => state.filter);
  const open = useStore((state) => state.openFolders);
  const offsets = useStore((state) => state.offsets);
  const comparisons = useStore((state) => state.comparisons);
  const { data, latest, error, progress } = useQuery("tree", { filter, open, offsets }, comparisons);
  const { soleArchive } = useOverview();
  const [box, size] = useSize();
  const tree = useRef<TreeApi<TreeRow>>(undefined);
  const searchBox = useRef<HTMLInputElement>(null);
  const awaitsResults = useRef(false);
  const isFiltered = filter.query !== "" || filter.show !== "all" || filter.source !== undefined;

  useEffect(() => {
    const focusSearch = (event: KeyboardEvent): void => {
      if (event.key !== "/" || (event.target as Element).closest("input, select, [contenteditable], dialog"))
        return;
      event.preventDefault();
      event.stopPropagation();
      searchBox.current?.select();
    };
    addEventListener("keydown", focusSearch, true);
    return () => removeEventListener("keydown", focusSearch, true);
  }, []);

  /** Only the focus moves, so that what was picked in an earlier search stays. */
  const enterTree = (): void => tree.current?.focus(tree.current.firstNode);

  // Enter may come before the results do.
  useEffect(() => {
    if (!data || !awaitsResults.current) return;
    awaitsResults.current = false;
    enterTree();
  }, [data]);

  return (
    <div className="pane">
      <div className="toolbar tree-tools">
        <div className="search-field">
          <Search />
          <input
            ref={searchBox}
            type="search"
            className="field"
            aria-label="Search files"
            placeholder="Name, path or *.glob"
            spellCheck={false}
            value={filter.query}
            onChange={({ target }) => changeFilter({ query: target.value })}
            onKeyDown={(event) => {
              const entersTree = event.key === "ArrowDown" || event.key === "Enter";
              awaitsResults.current = entersTree && !data;
              if (entersTree) event.preventDefault();
              if (entersTree && data) enterTree();
            }}
          />
        </div>
        {(!soleArchive || filter.show !== "all" || filter.source !== undefined) && (
          <FilterMenus show={filter.show} source={filter.source} />
        )}
      </div>
      <div ref={box} className={`tree-box ${soleArchive ? "of-one-archive" : ""}`}>
        {(error ?? progress ?? !latest) ? (
          <div className="pane">
            <Pending error={error} progress={progress} />
          </div>
        ) : latest.files === 0 ? (
          <Empty icon={SearchX} title={isFiltered ? "No file matches" : "No files"}>
            {!isFiltered && !soleArchive && (
              <p>The game would find nothing here. The Layering panel says why.</p>
            )}
          </Empty>
        ) : (
          <LacksSizes value={latest.lacksSizes}>
            <FileTree rows={latest.rows} tree={tree} {...size} />
          </LacksSizes>
        )}
      </div>
      {isFiltered && latest && (
        <div className="tree-foot">
          <span className="grow" role="status">
            {countOf(latest.files, "file")}
          </span>
          <button className="link" disabled={latest.files === 0} onClick={() => select([newStep([ROOT_ID])])}>
            Select all
          </button>
          <button
            className="link"
            onClick={() => changeFilter({ ...INITIAL_BROWSING.filter, source: undefined })}
          >
            Clear filters
          </button>
        </div>
      )}
    </div>
  );
}

const FilterMenus = memo(function FilterMenus({ show, source }: Omit<FileFilter, "query">): ReactElement {
  const overview = useOverview();
  return (
    <>
      <select
        className="field grow"
        aria-label="Show"
        value={show}
        onChange={({ target }) => changeFilter({ show: target.value as FileFilter["show"] })}
      >
        <option value="all">All files</option>
        <option value="conflicts">Conflicts only</option>
        <option value="overrides">Real overrides only</option>
        {overview.profile.game === "kingdoms" && (
          <option value="disagreements">Where the rules disagree</option>
        )}
      </select>
      <SourceSelect
        className="field grow"
        aria-label="Source"
        value={source ?? ""}
        onChange={({ target }) => changeFilter({ source: target.value || undefined })}
      >
        <option value="">All sources</option>
      </SourceSelect>
    </>
  );
});
