import { Search, SearchX } from "lucide-react";
import { useEffect, useRef, type ReactElement } from "react";
import type { TreeApi } from "react-arborist";
import type { FileFilter } from "../../../engine/files/file-filter.ts";
import type { TreeRow } from "../../../engine/files/tree.ts";
import { ROOT_ID } from "../../../layering/tree-ids.ts";
import { countOf } from "../../../wording/format.ts";
import { SearchField, Select } from "../../controls/fields.tsx";
import { Empty, Pending } from "../../controls/placeholders.tsx";
import { SourceSelect } from "../../controls/source-select.tsx";
import { model, useModel, useOverview, usePlace, useQuery } from "../../controls/use-model.ts";
import { useSize } from "../../controls/use-size.ts";
import { NO_FILTER } from "../../model/folder.ts";
import { changeFilter } from "../../model/navigation.ts";
import { select } from "../../model/selection.ts";
import { FileTree } from "./file-tree.tsx";
import { LacksSizes } from "./tree-row.tsx";

export function TreePane(): ReactElement {
  const filter = usePlace("filter");
  const open = usePlace("openFolders");
  const offsets = usePlace("offsets");
  const comparisons = useModel((state) => state.comparisons);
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
        <div className="search-field line">
          <Search />
          <SearchField
            ref={searchBox}
            label="Search files"
            placeholder="Name, path or *.glob"
            value={filter.query}
            onChange={(text) => changeFilter(model, { query: text })}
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
      <div ref={box} className={`tree-box fill ${soleArchive ? "of-one-archive" : ""}`}>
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
        <div className="toolbar foot slim caption tree-foot">
          <span className="grow" role="status">
            {countOf(latest.files, "file")}
          </span>
          <button className="link" disabled={latest.files === 0} onClick={() => select(model, [ROOT_ID])}>
            Select all
          </button>
          <button className="link" onClick={() => changeFilter(model, NO_FILTER)}>
            Clear filters
          </button>
        </div>
      )}
    </div>
  );
}

const SHOWN = { all: "All files", conflicts: "Conflicts only", overrides: "Real overrides only" };

function FilterMenus({ show, source = "" }: Omit<FileFilter, "query">): ReactElement {
  const isKingdoms = useOverview().profile.game === "kingdoms";
  return (
    <>
      <Select
        className="grow"
        aria-label="Show"
        value={show}
        options={{ ...SHOWN, ...(isKingdoms && { disagreements: "Where the rules disagree" }) }}
        onChange={(each) => changeFilter(model, { show: each })}
      />
      <SourceSelect
        className="grow"
        aria-label="Source"
        value={source}
        onChange={(id) => changeFilter(model, { source: id || undefined })}
      >
        <option value="">All sources</option>
      </SourceSelect>
    </>
  );
}
