import { ChevronRight, Ellipsis, Folder, FolderOpen } from "lucide-react";
import { createContext, useCallback, useContext, type ReactElement } from "react";
import type { NodeRendererProps, RowRendererProps } from "react-arborist";
import type { FileRow, TreeRow } from "../../../engine/files/tree.ts";
import { showControls } from "../../../wording/escape.ts";
import { countOf, formatNumber, formatSize } from "../../../wording/format.ts";
import { FileIcon } from "../../controls/file-icon.tsx";
import { handleClick } from "./tree-input.ts";

export const SelectedRows = createContext<ReadonlySet<string>>(new Set());
/** As it was when the rows were made. */
export const LacksSizes = createContext(false);

export function RowFrame({ node, attrs, innerRef, children }: RowRendererProps<TreeRow>): ReactElement {
  const isSelected = useContext(SelectedRows).has(node.id);
  // A row that scrolls out of view is removed, and would take the keyboard's focus with it.
  const ref = useCallback(
    (row: HTMLDivElement) => {
      innerRef(row);
      return () => {
        if (row === document.activeElement)
          row.closest<HTMLElement>("[role=tree]")?.focus({ preventScroll: true });
        innerRef(null);
      };
    },
    [innerRef],
  );
  return (
    <div
      {...attrs}
      ref={ref}
      className="tree-row item"
      style={{ ...attrs.style, minWidth: 0 }}
      aria-selected={isSelected}
      aria-expanded={node.isLeaf ? undefined : node.isOpen}
      onFocus={(event) => event.stopPropagation()}
      onClick={(event) => handleClick(node, event)}
    >
      {children}
    </div>
  );
}

export function RowContents({ node, style }: NodeRendererProps<TreeRow>): ReactElement {
  const row = node.data;
  return (
    <div className="tree-cells line" style={style}>
      <span className="twisty">{row.type === "folder" && <ChevronRight />}</span>
      {row.type === "file" && <FileCells row={row} />}
      {row.type === "folder" && (
        <>
          {node.isOpen ? (
            <FolderOpen className="file-icon accent" />
          ) : (
            <Folder className="file-icon accent" />
          )}
          <span className="tree-name clip">{showControls(row.name)}</span>
          <span className="tree-source caption clip">{countOf(row.files, "file")}</span>
          <span
            className="tree-hides"
            title={row.conflicts > 0 ? countOf(row.conflicts, "conflict") : undefined}
          >
            {row.conflicts > 0 && (
              <span className="dot" role="img" aria-label={countOf(row.conflicts, "conflict")} />
            )}
          </span>
          <SizeCell size={row.size} />
        </>
      )}
      {row.type === "page" && (
        <>
          <Ellipsis className="file-icon accent" />
          <span className="link clip">
            Show {formatNumber(row.offset + 1)} to {formatNumber(row.offset + row.count)} of{" "}
            {formatNumber(row.total)}
          </span>
        </>
      )}
    </div>
  );
}

function FileCells({ row }: { row: FileRow }): ReactElement {
  const { copy, isWinner, winner, hides, overridesOnlyIdentical, rulesDisagree } = row;
  const owner = isWinner ? copy.sourceName : winner ? `hidden by ${winner}` : "not mounted";
  const hiding = `hides ${countOf(hides, overridesOnlyIdentical ? "identical copy" : "copy", overridesOnlyIdentical ? "identical copies" : "copies")}`;
  return (
    <>
      <FileIcon path={copy.path} />
      <span
        className={`tree-name clip ${row.name.includes("/") ? "from-start" : ""} ${isWinner ? "" : "muted"}`}
        title={copy.path}
      >
        <bdi dir="ltr">{showControls(row.name)}</bdi>
      </span>
      {rulesDisagree && <span className="tag warning">rules disagree</span>}
      <span className="tree-source caption tree-owner clip" title={owner}>
        {owner}
      </span>
      <span className="tree-hides">
        {hides > 0 && (
          <span
            className={`tag ${overridesOnlyIdentical ? "" : "warning"}`}
            role="img"
            aria-label={hiding}
            title={hiding}
          >
            +{hides}
          </span>
        )}
      </span>
      <SizeCell size={copy.size} />
    </>
  );
}

function SizeCell({ size }: { size?: number }): ReactElement {
  return (
    <span className="tree-size caption number">
      {useContext(LacksSizes) || size === undefined ? "…" : formatSize(size)}
    </span>
  );
}
