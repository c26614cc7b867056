import { FilePlus, FolderPlus, PencilRuler, Redo2, Trash2, Undo2 } from "lucide-react";
import { useState, type ReactElement } from "react";
import { cleanTypedPath, folderOf } from "../../bytes/paths.ts";
import type { Draft } from "../../draft/draft-source.ts";
import { isGameFolder, isSystemLitter, isTemporaryFile } from "../../layering/game-names.ts";
import { DRAFT_ID } from "../../layering/source.ts";
import { countOf, formatSize } from "../../wording/format.ts";
import type { DroppedFile } from "../../worker/read-drop.ts";
import { HandoverTables } from "../archives/handover-tables.tsx";
import { allSources, useOverview } from "../bridge/overview.ts";
import { useQuery } from "../bridge/use-query.ts";
import { Callout } from "../controls/callout.tsx";
import { Empty } from "../controls/placeholders.tsx";
import { TextField } from "../controls/text-field.tsx";
import { GroupTag } from "../layers/group-tag.tsx";
import { WhySkipped } from "../layers/mount-order.tsx";
import { PickButton } from "../open/pick-button.tsx";
import { notify } from "../state/notices.ts";
import { setState, useStore } from "../state/store.ts";
import { addFromDisk } from "./disk-files.ts";
import { changeDraft, redo, sizeOfDraft, undo } from "./draft-actions.ts";
import { DraftFiles } from "./draft-files.tsx";
import { useKeeping } from "./draft-keeper.ts";
import "./draft.css";
import { KeepingStatus } from "./keeping-status.tsx";

export default function DraftView(): ReactElement {
  const draft = useStore((state) => state.draft);
  const { status, past, future } = useKeeping();
  const source = allSources(useOverview()).find(({ id }) => id === DRAFT_ID);

  return (
    <div className="pane">
      <div className="toolbar">
        {draft && (
          <>
            <TextField
              aria-label="Name of the draft"
              value={draft.name}
              onCommit={(name) => name && changeDraft((old) => ({ ...old, name }))}
            />
            {source && <GroupTag source={source} />}
            <span className="muted">
              {countOf(draft.files.length, "file")} · {formatSize(sizeOfDraft(draft))}
            </span>
          </>
        )}
        {(draft ?? status === "unreadable") && <KeepingStatus />}
        <span className="grow" />
        <button className="button quiet" disabled={past.length === 0} onClick={undo}>
          <Undo2 /> Undo
        </button>
        <button className="button quiet" disabled={future.length === 0} onClick={redo}>
          <Redo2 /> Redo
        </button>
        <button className="button quiet" disabled={!draft} onClick={discard}>
          <Trash2 /> Discard
        </button>
      </div>
      {status === "other-tab" && (
        <Callout tone="warning">
          The draft is open in another tab, so it can only be read here. Close that tab to go on in this one.
        </Callout>
      )}
      {source?.refusal && (
        <Callout tone="warning">
          <strong>The game would not mount it under this name.</strong>
          <WhySkipped source={source} />
        </Callout>
      )}
      {draft ? (
        <DraftBody draft={draft} />
      ) : (
        <Empty icon={PencilRuler} title="Build a mod in the page">
          <p>
            A draft shows in the merged tree as if it were installed, and is kept in this browser. Editing or
            adding any file starts one too.
          </p>
          <div className="row">
            <button className="button primary" onClick={() => changeDraft((empty) => empty)}>
              Start an empty draft
            </button>
            <button className="button" onClick={() => setState({ view: "archives" })}>
              Start from an archive…
            </button>
          </div>
        </Empty>
      )}
    </div>
  );
}

function discard(): void {
  if (!changeDraft(() => undefined)) return;
  notify({
    tone: "info",
    topic: "draft",
    text: "The draft is discarded. Undo brings it back until this page closes.",
  });
}

function DraftBody({ draft }: { draft: Draft }): ReactElement {
  const [folder, setFolder] = useState("");
  const [showsChanges, setShowsChanges] = useState(false);
  const { data: handovers } = useQuery("handovers", {});
  const { profile } = useOverview();
  const into = folderOf(cleanTypedPath(`${folder}/`));

  /** At the root, a mod's own folder gives way to its contents, and a folder such as units keeps its name. */
  function add(picked: DroppedFile[]): void {
    const inside = (path: string): string =>
      into || isGameFolder(path.split("/")[0], profile) ? path : path.slice(path.indexOf("/") + 1);
    const wanted = picked.filter(
      ({ path }) => !path.split("/").some(isSystemLitter) && !isTemporaryFile(path),
    );
    void addFromDisk(wanted.map(({ path, file }) => ({ path: into + inside(path), file })));
  }

  return (
    <>
      <div className="toolbar">
        <PickButton picks="files" onPick={add}>
          <FilePlus /> Add files…
        </PickButton>
        <PickButton picks="folder" onPick={add}>
          <FolderPlus /> Add a folder…
        </PickButton>
        <label className="choice muted">
          into
          <input
            className="field draft-folder"
            placeholder="the root"
            value={folder}
            onChange={({ target }) => setFolder(target.value)}
          />
        </label>
        <span className="grow" />
        {handovers && (
          <button
            className="button quiet"
            aria-expanded={showsChanges}
            onClick={() => setShowsChanges(!showsChanges)}
          >
            {countOf(handovers.paths.total, "path")} and {countOf(handovers.definitions.total, "definition")}{" "}
            change hands
          </button>
        )}
      </div>
      {showsChanges && handovers && (
        <div className="draft-changes">
          <HandoverTables handovers={handovers} />
        </div>
      )}
      {draft.files.length > 0 ? (
        <DraftFiles files={draft.files} />
      ) : (
        <Empty icon={FilePlus} title="The draft is empty">
          <p>Add files from the disk here, or use Edit and Add to draft in the Files view.</p>
        </Empty>
      )}
    </>
  );
}
