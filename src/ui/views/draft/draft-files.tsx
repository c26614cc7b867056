import { Eye, Folder, Replace, Trash2, X } from "lucide-react";
import { useMemo, useRef, useState, type MouseEvent, type ReactElement } from "react";
import { foldCase } from "../../../bytes/letter-case.ts";
import { groupBy } from "../../../collections/collections.ts";
import type { DraftFile } from "../../../draft/draft.ts";
import type { OverrideStatus } from "../../../engine/files/path-details.ts";
import { inLooseOrder } from "../../../layering/sort-order.ts";
import { DRAFT_ID } from "../../../layering/source.ts";
import { foldersAround } from "../../../layering/tree-ids.ts";
import { countOf, formatNumber, formatSize, listOf } from "../../../wording/format.ts";
import { useQuery } from "../../controls/use-query.ts";
import { useCapped } from "../../controls/capped.tsx";
import { FileIcon } from "../../controls/file-icon.tsx";
import { TextField } from "../../controls/text-field.tsx";
import { PickButton } from "../../controls/pick-button.tsx";
import { revealCopy } from "../../model/navigation.ts";
import { addFromDisk, changeDraft, renameDraftFile } from "../../model/draft-actions.ts";
import { LossWarning } from "../../controls/loss-warning.tsx";
import { sizeOfContents } from "../../../draft/draft-contents.ts";

const MAX_LOSS_WARNINGS = 2;

export function DraftFiles({ files }: { files: DraftFile[] }): ReactElement {
  const [query, setQuery] = useState("");
  const [picked, setPicked] = useState<ReadonlySet<string>>(new Set());
  const lastPicked = useRef<string>(undefined);
  const sorted = useMemo(() => inLooseOrder(files), [files]);
  const wanted = query.trim().toLowerCase().replaceAll("\\", "/");
  const matching = sorted.filter(({ path }) => path.toLowerCase().includes(wanted));
  const [shown, more] = useCapped(matching);
  const { latest: overrideStatuses } = useQuery("overrideStatuses", {
    source: DRAFT_ID,
    paths: shown.map(({ path }) => path),
  });
  const byWinner = groupBy(shown, ({ path }) => overrideStatuses?.get(path)?.losesTo);
  const losses = [...byWinner].filter(([winner]) => winner).slice(0, MAX_LOSS_WARNINGS);
  const selected = sorted.filter(({ id }) => picked.has(id));
  const unseen = selected.length - matching.filter(({ id }) => picked.has(id)).length;

  function pick(group: readonly DraftFile[], isOn: boolean): void {
    const ids = new Set(group.map(({ id }) => id));
    setPicked(new Set(isOn ? [...picked, ...ids] : [...picked].filter((id) => !ids.has(id))));
  }
  function pickRow(file: DraftFile, { shiftKey }: MouseEvent): void {
    const ends = [file.id, shiftKey && lastPicked.current]
      .map((id) => matching.findIndex((each) => each.id === id))
      .filter((index) => index >= 0);
    pick(matching.slice(Math.min(...ends), Math.max(...ends) + 1), !picked.has(file.id));
    lastPicked.current = file.id;
  }
  function groupBox(label: string, group: readonly DraftFile[]): ReactElement {
    const isOn = group.length > 0 && group.every(({ id }) => picked.has(id));
    return <input type="checkbox" aria-label={label} checked={isOn} onChange={() => pick(group, !isOn)} />;
  }

  return (
    <>
      {losses.map(([winner, own]) => (
        <LossWarning
          key={winner}
          path={own[0].path}
          subject={listOf(
            own.map(({ path }) => path),
            2,
          )}
        />
      ))}
      <div className="scroll">
        <table className="table draft-files" aria-label="Files of the draft">
          <thead>
            <tr>
              <th className="pick">{groupBox("Select all", matching)}</th>
              <th>
                <div className="cell">
                  Path
                  <input
                    type="search"
                    className="field"
                    aria-label="Filter the draft"
                    placeholder="Filter"
                    value={query}
                    onChange={({ target }) => setQuery(target.value)}
                  />
                </div>
              </th>
              <th className="status">Status</th>
              <th className="number">Size</th>
              <th className="number actions">Actions</th>
            </tr>
          </thead>
          <tbody>
            {shown.flatMap((file, index) => [
              ...newFolders(file.path, shown[index - 1]).map((folder) => (
                <FolderRow key={foldCase(folder)} folder={folder}>
                  {groupBox(
                    `Select ${folder}`,
                    matching.filter(({ path }) => foldCase(path).startsWith(foldCase(folder))),
                  )}
                </FolderRow>
              )),
              <FileRow key={file.id} file={file} status={overrideStatuses?.get(file.path)}>
                <input
                  type="checkbox"
                  aria-label={`Select ${file.path}`}
                  checked={picked.has(file.id)}
                  readOnly
                  onClick={(event) => pickRow(file, event)}
                />
              </FileRow>,
            ])}
          </tbody>
        </table>
        {more}
      </div>
      {selected.length > 0 && (
        <SelectionBar
          ids={selected.map(({ id }) => id)}
          unseen={unseen}
          onClear={() => setPicked(new Set())}
        />
      )}
    </>
  );
}

/** The folders around a path that the row above does not lie in. */
function newFolders(path: string, above?: DraftFile): string[] {
  return foldersAround(path).filter((folder) => !foldCase(above?.path ?? "").startsWith(foldCase(folder)));
}

function SelectionBar({
  ids,
  unseen,
  onClear,
}: {
  ids: string[];
  unseen: number;
  onClear: () => void;
}): ReactElement {
  const [folder, setFolder] = useState("");
  return (
    <form
      className="toolbar draft-selection"
      aria-label="Selected files"
      onSubmit={(event) => {
        event.preventDefault();
        void changeDraft([{ kind: "move", ids, folder }]);
      }}
    >
      <strong role="status">
        {countOf(ids.length, "file")} selected{unseen > 0 && `, ${formatNumber(unseen)} hidden by the filter`}
      </strong>
      <button type="button" className="button quiet" onClick={onClear}>
        Select none
      </button>
      <span className="grow" />
      <input
        className="field draft-folder"
        aria-label="Folder to move them to"
        placeholder="the root"
        value={folder}
        onChange={({ target }) => setFolder(target.value)}
      />
      <button className="button">Move there</button>
      <button type="button" className="button" onClick={() => void changeDraft([{ kind: "remove", ids }])}>
        <Trash2 /> Remove selected
      </button>
    </form>
  );
}

function FolderRow({ folder, children }: { folder: string; children: ReactElement }): ReactElement {
  return (
    <tr className="folder">
      <td>{children}</td>
      <td colSpan={4}>
        <div className="cell">
          <Folder className="file-icon accent" />
          <TextField
            className="field grow path"
            aria-label={`Rename the folder ${folder.slice(0, -1)}`}
            title="Type to rename the folder, with all that is in it"
            value={folder}
            onCommit={(path) => void changeDraft([{ kind: "renameFolder", folder, path }])}
          />
        </div>
      </td>
    </tr>
  );
}

function FileRow({
  file,
  status,
  children,
}: {
  file: DraftFile;
  status?: OverrideStatus;
  children: ReactElement;
}): ReactElement {
  const { id, path, contents } = file;
  const named = (verb: string): object => ({
    className: "button quiet icon",
    title: verb,
    "aria-label": `${verb} ${path}`,
  });
  return (
    <tr>
      <td>{children}</td>
      <td>
        <div className="cell">
          <FileIcon path={path} />
          <TextField
            className="field grow path"
            aria-label={`Rename ${path}`}
            title="Type to rename"
            value={path}
            onCommit={(typed) => void renameDraftFile(file, typed)}
          />
        </div>
      </td>
      <td>
        {status?.losesTo && <span className="tag error">loses to {status.losesTo}</span>}
        {status?.overrides && <span className="tag good">overrides {status.overrides}</span>}
        {status && !status.losesTo && !status.overrides && <span className="tag">only copy</span>}
      </td>
      <td className="number muted">{formatSize(sizeOfContents(contents))}</td>
      <td className="number">
        <button
          {...named("Show")}
          onClick={() => revealCopy({ path, ref: { source: DRAFT_ID, path, twin: 0 } })}
        >
          <Eye />
        </button>
        <PickButton
          {...named("Replace")}
          picks="file"
          onPick={(picked) => addFromDisk(picked, { replacing: path })}
        >
          <Replace />
        </PickButton>
        {/* The second click of a double click would land on the next row's button. */}
        <button
          {...named("Remove")}
          onClick={({ detail }) => detail < 2 && void changeDraft([{ kind: "remove", ids: [id] }])}
        >
          <X />
        </button>
      </td>
    </tr>
  );
}
