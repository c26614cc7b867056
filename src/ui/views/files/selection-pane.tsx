import { Download, Files, Folder, Plus } from "lucide-react";
import type { ReactElement } from "react";
import { baseName } from "../../../bytes/paths.ts";
import type { SelectionSummary } from "../../../engine/files/selection-summary.ts";
import type { Scope } from "../../../engine/files/scope.ts";
import { keyOfId } from "../../../layering/tree-ids.ts";
import { showControls } from "../../../wording/escape.ts";
import { countOf, formatSize } from "../../../wording/format.ts";
import { useOverview } from "../../model/overview.ts";
import { useQuery } from "../../controls/use-query.ts";
import { ErrorBoundary } from "../../controls/error-boundary.tsx";
import { FileIcon } from "../../controls/file-icon.tsx";
import { lazyPart } from "../../controls/lazy-part.tsx";
import { Pending } from "../../controls/placeholders.tsx";
import { addToDraft } from "../../model/draft-actions.ts";
import { downloadConverted, downloadZip } from "../../model/saving.ts";
import { soleId } from "../../model/selection.ts";
import { useStore } from "../../model/store.ts";
import { FolderSummary } from "./folder-summary.tsx";

const ArchiveSummary = lazyPart(() => import("./archive-summary.tsx"));
const FolderPreview = lazyPart(() => import("./folder/folder-preview.tsx"));

/** The middle pane, for a folder, several rows or none. */
export function SelectionPane(): ReactElement {
  const selection = useStore((state) => state.selection);
  const { soleArchive } = useOverview();
  const scope: Scope = { kind: "selection", steps: selection };
  const { data, ...query } = useQuery(
    "selectionSummary",
    selection.length > 0 ? { steps: selection } : undefined,
  );
  if (selection.length === 0 || data?.files === 0)
    return soleArchive ? <ArchiveSummary /> : <FolderSummary />;

  const id = soleId(selection);
  const key = id && keyOfId(id);
  const folder = key ? (data?.copies[0].path ?? key).slice(0, key.length - 1) : undefined;
  return (
    <section className="pane" aria-label="Preview">
      <div className="toolbar file-head">
        {folder === undefined ? (
          <Files className="file-icon accent" />
        ) : (
          <Folder className="file-icon accent" />
        )}
        <h2 className="clip">{showControls(folder ?? "Selection")}</h2>
        <span className="muted clip">
          {data && `${countOf(data.files, "file")} · ${formatSize(data.size)}`}
        </span>
        <span className="grow" />
        <button className="button quiet" title="Add to draft" onClick={() => void addToDraft(scope)}>
          <Plus /> <span className="roomy">Add to draft</span>
        </button>
        <select
          className="field converted"
          aria-label="Download converted"
          title="Pictures and maps as PNG, models as glTF, scripts as BOS, sounds as plain WAV"
          value=""
          onChange={({ target }) =>
            downloadConverted(
              scope,
              `${baseName(folder ?? "selection")}-converted.zip`,
              target.value as "gif" | "frames",
            )
          }
        >
          <option value="" hidden>
            Converted
          </option>
          <option value="frames">With animations as PNG frames</option>
          <option value="gif">With animations as GIFs</option>
        </select>
        <button
          className="button"
          onClick={() => downloadZip(scope, `${baseName(folder ?? "selection")}.zip`)}
        >
          <Download /> Download .zip
        </button>
      </div>
      {key ? (
        <ErrorBoundary key={key}>
          <FolderPreview folderKey={key} filter={selection[0].filter} />
        </ErrorBoundary>
      ) : data ? (
        <SelectedFiles summary={data} />
      ) : (
        <Pending {...query} />
      )}
    </section>
  );
}

/** Names each copy's source, since the tree may by now show another copy of the path. */
function SelectedFiles({ summary: { files, copies } }: { summary: SelectionSummary }): ReactElement {
  return (
    <div className="scroll" tabIndex={0}>
      <p className="padded">
        <strong>{countOf(files, "file")} selected.</strong>{" "}
        <span className="muted">
          Download them as a .zip, add them to the draft, or pack them with Export.
        </span>
      </p>
      <table className="table selected-files" aria-label="Selected files">
        <thead>
          <tr>
            <th>Path</th>
            <th>Source</th>
            <th className="number">Size</th>
          </tr>
        </thead>
        <tbody>
          {copies.map(({ path, sourceName, size, isWinner }, index) => (
            <tr key={index}>
              <td title={path}>
                <div className="cell">
                  <FileIcon path={path} /> <span className="clip">{showControls(path)}</span>
                </div>
              </td>
              <td title={sourceName}>
                {sourceName} {!isWinner && <span className="tag warning">hidden copy</span>}
              </td>
              <td className="number muted">{formatSize(size)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {files > copies.length && <p className="padded muted">and {countOf(files - copies.length, "other")}</p>}
    </div>
  );
}
