import { Download, Files, Folder } from "lucide-react";
import type { ReactElement } from "react";
import { baseName } from "../../../bytes/paths.ts";
import type { Scope } from "../../../engine/files/scope.ts";
import type { SelectionSummary } from "../../../engine/files/selection-summary.ts";
import { keyOfId } from "../../../layering/tree-ids.ts";
import { showControls } from "../../../wording/escape.ts";
import { countOf, formatSize } from "../../../wording/format.ts";
import { Button } from "../../controls/buttons.tsx";
import { Select } from "../../controls/fields.tsx";
import { FileIcon } from "../../controls/file-icon.tsx";
import { Table } from "../../controls/lists.tsx";
import { ErrorBoundary, Pending } from "../../controls/placeholders.tsx";
import { model, useOverview, usePlace, useQuery } from "../../controls/use-model.ts";
import { downloadConverted, downloadZip } from "../../model/saving.ts";
import { soleId } from "../../model/selection.ts";
import { AddToDraftButton } from "./file-pane.tsx";
import { ArchiveSummary, FolderSummary } from "./folder-summary.tsx";
import { FolderPreview } from "./folder/folder-preview.tsx";

/** The middle pane, for a folder, several rows or none. */
export function SelectionPane(): ReactElement {
  const selection = usePlace("selection");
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
  const [name, Icon] = [baseName(folder ?? "selection"), folder === undefined ? Files : Folder];
  return (
    <section className="pane" aria-label="Preview">
      <div className="toolbar nowrap file-head">
        <Icon className="file-icon accent" />
        <h2 className="clip">{showControls(folder ?? "Selection")}</h2>
        <span className="caption clip">
          {data && `${countOf(data.files, "file")} · ${formatSize(data.size)}`}
        </span>
        <span className="grow" />
        <AddToDraftButton scope={scope} />
        <Select<"" | "frames" | "gif">
          className="converted"
          aria-label="Download converted"
          title="Pictures and maps as PNG, models as glTF, scripts as BOS, sounds as plain WAV"
          value=""
          options={{ frames: "With animations as PNG frames", gif: "With animations as GIFs" }}
          onChange={(kind) => kind && downloadConverted(model, scope, `${name}-converted.zip`, kind)}
          placeholder="Converted"
        />
        <Button
          icon={Download}
          label="Download .zip"
          onClick={() => downloadZip(model, scope, `${name}.zip`)}
        />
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
      <Table
        className="selected-files"
        label="Selected files"
        heads={["Path", "Source", <th className="number">Size</th>]}
        items={{ items: copies, total: files }}
      >
        {({ path, sourceName, size, isWinner }) => (
          <tr>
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
        )}
      </Table>
    </div>
  );
}
