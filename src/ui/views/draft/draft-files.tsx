import { Eye, Folder, Replace, Trash2, X } from "lucide-react";
import { useMemo, useRef, useState, type MouseEvent, type ReactElement } from "react";
import { foldCase } from "../../../bytes/letter-case.ts";
import { groupBy } from "../../../collections/collections.ts";
import { sizeOfContents } from "../../../draft/draft-contents.ts";
import type { DraftFile } from "../../../draft/draft.ts";
import type { OverrideStatus } from "../../../engine/files/path-details.ts";
import { inLooseOrder } from "../../../layering/sort-order.ts";
import { DRAFT_ID } from "../../../layering/source.ts";
import { foldersAround } from "../../../layering/tree-ids.ts";
import { countOf, formatNumber, formatSize, listOf } from "../../../wording/format.ts";
import { Button, IconButton, PickButton } from "../../controls/buttons.tsx";
import { Input, SearchField, TextField } from "../../controls/fields.tsx";
import { FileIcon } from "../../controls/file-icon.tsx";
import { useCapped } from "../../controls/lists.tsx";
import { LossWarning } from "../../controls/loss-warning.tsx";
import { model, useQuery } from "../../controls/use-model.ts";
import { addFromDisk, changeDraft, renameDraftFile } from "../../model/draft-edits.ts";
import { revealCopy } from "../../model/navigation.ts";
import { draftRef } from "../../model/selection.ts";

const MAX_LOSS_WARNINGS = 2;

export function DraftFiles({ files }: { files: DraftFile[] }): ReactElement {
  const [query, setQuery] = useState("");
  const [picked, setPicked] = useState<ReadonlySet<string>>(new Set());
  const lastPicked = useRef<string>(undefined);
  const sorted = useMemo(() => inLooseOrder(files), [files]);
  const wanted = query.trim().toLowerCase().replaceAll("\\", "/");
  const matching = sorted.filter(({ path }) => path.toLowerCase().includes(wanted));
  const [shown, more] = useCapped(matching);
  const paths = shown.map(({ path }) => path);
  const { latest: overrideStatuses } = useQuery("overrideStatuses", { source: DRAFT_ID, paths });
  const byWinner = groupBy(paths, (path) => overrideStatuses?.get(path)?.losesTo);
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
        <LossWarning key={winner} path={own[0]} subject={listOf(own, 2)} />
      ))}
      <div className="scroll">
        <table className="table draft-files" aria-label="Files of the draft">
          <thead>
            <tr>
              <th className="pick">{groupBox("Select all", matching)}</th>
              <th>
                <div className="cell">
                  Path
                  <SearchField className="small" label="Filter the draft" value={query} onChange={setQuery} />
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

interface SelectionBarProps {
  ids: string[];
  unseen: number;
  onClear: () => void;
}

function SelectionBar({ ids, unseen, onClear }: SelectionBarProps): ReactElement {
  const [folder, setFolder] = useState("");
  return (
    <form
      className="toolbar foot accent washed"
      aria-label="Selected files"
      onSubmit={(event) => {
        event.preventDefault();
        void changeDraft(model, [{ kind: "move", ids, folder }]);
      }}
    >
      <strong role="status">
        {countOf(ids.length, "file")} selected{unseen > 0 && `, ${formatNumber(unseen)} hidden by the filter`}
      </strong>
      <Button quiet label="Select none" onClick={onClear} />
      <span className="grow" />
      <Input
        className="draft-folder"
        aria-label="Folder to move them to"
        placeholder="the top folder"
        value={folder}
        onChange={setFolder}
      />
      <Button label="Move there" type="submit" />
      <Button
        icon={Trash2}
        label="Remove selected"
        onClick={() => changeDraft(model, [{ kind: "remove", ids }])}
      />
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
            className="grow path"
            aria-label={`Rename the folder ${folder.slice(0, -1)}`}
            title="Type to rename the folder, and move its files with it"
            value={folder}
            onCommit={(path) => changeDraft(model, [{ kind: "renameFolder", folder, path }])}
          />
        </div>
      </td>
    </tr>
  );
}

interface FileRowProps {
  file: DraftFile;
  status?: OverrideStatus;
  children: ReactElement;
}

function FileRow({ file, status, children }: FileRowProps): ReactElement {
  const { id, path, contents } = file;
  return (
    <tr>
      <td>{children}</td>
      <td>
        <div className="cell">
          <FileIcon path={path} />
          <TextField
            className="grow path"
            aria-label={`Rename ${path}`}
            title="Type to rename"
            value={path}
            onCommit={(typed) => renameDraftFile(model, file, typed)}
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
        <IconButton
          icon={Eye}
          label={`Show ${path}`}
          onClick={() => revealCopy(model, { path, ref: draftRef(path) })}
        />
        <PickButton
          quiet
          iconOnly
          icon={Replace}
          label={`Replace ${path}`}
          picks="file"
          onPick={(picked) => addFromDisk(model, picked, { replacing: path })}
        />
        <IconButton
          icon={X}
          label={`Remove ${path}`}
          onClick={() => changeDraft(model, [{ kind: "remove", ids: [id] }])}
        />
      </td>
    </tr>
  );
}
