import {
  ChevronDown,
  HardDriveDownload,
  FilePlus,
  FolderPlus,
  PencilRuler,
  Redo2,
  Trash2,
  Undo2,
} from "lucide-react";
import { useState, type ReactElement } from "react";
import { sizeOfDraft, type Draft } from "../../../draft/draft.ts";
import { DRAFT_ID } from "../../../layering/source.ts";
import { countOf, formatSize } from "../../../wording/format.ts";
import type { DroppedFile } from "../../../worker/dropped-file.ts";
import { WinnerChangeTables } from "../../controls/winner-change-tables.tsx";
import { allSources, useOverview } from "../../model/overview.ts";
import { useQuery } from "../../controls/use-query.ts";
import { Callout } from "../../controls/callout.tsx";
import { Empty } from "../../controls/placeholders.tsx";
import { TextField } from "../../controls/text-field.tsx";
import { GroupTag } from "../../controls/group-tag.tsx";
import { WhySkipped } from "../files/mount-order.tsx";
import { planInstall } from "../../model/planning.ts";
import { PickButton } from "../../controls/pick-button.tsx";
import { notify } from "../../model/notices.ts";
import { setState, useStore } from "../../model/store.ts";
import { addFromDisk, changeDraft, undoDraft } from "../../model/draft-actions.ts";
import { DraftFiles } from "./draft-files.tsx";
import { beforeDiscarding, useDraftStorage } from "../../model/draft-storage.ts";
import "./draft.css";
import { StorageStatus } from "../../controls/storage-status.tsx";
import { standingDrafts } from "../../../draft/draft-list.ts";
import { DraftListPane } from "./draft-list-pane.tsx";

export default function DraftView(): ReactElement {
  const draft = useStore((state) => state.draft);
  const { past, future } = useStore((state) => state.draftHistory);
  const status = useDraftStorage((state) => state.status);
  const overview = useOverview();
  const source = allSources(overview).find(({ id }) => id === DRAFT_ID);
  const replaced = overview.off.find(({ isReplaced }) => isReplaced);
  const count = useDraftStorage(({ list }) => standingDrafts(list).length);
  const hasList = useDraftStorage(({ list }) => count > 0 || list.drafts.some(beforeDiscarding));
  const hasFolder = useStore(({ folder }) => folder !== undefined);
  // Open from the start where none is mounted, since the user has then come to pick one.
  const [showsList, setShowsList] = useState(!draft && count > 0);

  return (
    <div className="pane">
      <div className="toolbar">
        {hasList && (
          <button className="button" aria-expanded={showsList} onClick={() => setShowsList(!showsList)}>
            Drafts <span className="tag">{count}</span> <ChevronDown />
          </button>
        )}
        {draft && (
          <>
            <TextField
              aria-label="Name of the draft"
              value={draft.name}
              onCommit={(name) => name && void changeDraft([{ kind: "setName", name }])}
            />
            {source && <GroupTag source={source} />}
            <span className="muted">
              {countOf(draft.files.length, "file")} · {formatSize(sizeOfDraft(draft))}
            </span>
          </>
        )}
        {(draft ?? status === "unreadable") && <StorageStatus />}
        <span className="grow" />
        <button className="button quiet" disabled={past.length === 0} onClick={() => undoDraft("undo")}>
          <Undo2 /> Undo
        </button>
        <button className="button quiet" disabled={future.length === 0} onClick={() => undoDraft("redo")}>
          <Redo2 /> Redo
        </button>
        <button className="button quiet" disabled={!draft} onClick={() => void discard()}>
          <Trash2 /> Discard
        </button>
        {hasFolder && draft && (
          <button
            className="button"
            disabled={draft.files.length === 0}
            onClick={() => planInstall({ from: "draft" })}
          >
            <HardDriveDownload /> Install…
          </button>
        )}
      </div>
      {showsList && hasList && <DraftListPane />}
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
      {replaced && (
        <Callout tone="info">
          It takes the place of the installed {replaced.name}, and installing it replaces that file. Give it
          another name to keep both.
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
            <button className="button primary" onClick={() => void changeDraft([])}>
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

async function discard(): Promise<void> {
  if (!(await changeDraft([{ kind: "discard" }]))) return;
  notify({
    tone: "info",
    topic: "draft",
    text: "The draft is discarded. Until this page closes, it can be restored under Drafts.",
    holds: () => useDraftStorage.getState().list.drafts.some(beforeDiscarding),
  });
}

function DraftBody({ draft }: { draft: Draft }): ReactElement {
  const into = useStore((state) => state.draftFolder);
  const [showsChanges, setShowsChanges] = useState(false);
  const { data: winnerChanges } = useQuery("winnerChanges", { isOfDraft: true });
  const add = (picked: DroppedFile[]): void => addFromDisk(picked, { into });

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
            value={into}
            onChange={({ target }) => setState({ draftFolder: target.value })}
          />
        </label>
        <span className="grow" />
        {winnerChanges && (
          <button
            className="button quiet"
            aria-expanded={showsChanges}
            onClick={() => setShowsChanges(!showsChanges)}
          >
            {countOf(winnerChanges.paths.total, "file")} and{" "}
            {countOf(winnerChanges.definitions.total, "definition")} get a different winner
          </button>
        )}
      </div>
      {showsChanges && winnerChanges && (
        <div className="draft-changes">
          <WinnerChangeTables winnerChanges={winnerChanges} />
        </div>
      )}
      {draft.files.length > 0 ? (
        <DraftFiles files={draft.files} />
      ) : (
        <Empty icon={FilePlus} title="The draft is empty">
          <p>Drop files or folders here, or use Edit and Add to draft in the Files view.</p>
        </Empty>
      )}
    </>
  );
}
