import { Copy, Plus, Trash2 } from "lucide-react";
import { useState, type ReactElement } from "react";
import { standingDrafts, titleOfDraft, type ListedDraft } from "../../../draft/draft-list.ts";
import { countOf } from "../../../wording/format.ts";
import { formatMoment } from "../../controls/format-moment.ts";
import { TextField } from "../../controls/text-field.tsx";
import { useStore } from "../../model/store.ts";
import { beforeDiscarding, useDraftStorage } from "../../model/draft-storage.ts";
import {
  bringDraftHere,
  deleteDraft,
  duplicateDraft,
  renameDraft,
  restoreDraft,
  startEmptyDraft,
  switchToDraft,
} from "../../model/draft-switching.ts";

export function DraftListPane(): ReactElement {
  const list = useDraftStorage((state) => state.list);
  // By name, so that no row moves from under the pointer.
  const drafts = standingDrafts(list).sort(
    (a, b) => titleOfDraft(a).localeCompare(titleOfDraft(b)) || a.id.localeCompare(b.id),
  );
  return (
    <section className="draft-list" aria-label="Drafts">
      <ul>
        {drafts.map((listed) => (
          <DraftRow key={listed.id} listed={listed} />
        ))}
        {list.drafts.map((listed) => (
          <DiscardedRow key={`discarded ${listed.id}`} listed={listed} />
        ))}
      </ul>
      <button className="button small" onClick={startEmptyDraft}>
        <Plus /> New draft
      </button>
    </section>
  );
}

function DiscardedRow({ listed }: { listed: ListedDraft }): ReactElement | null {
  const draft = beforeDiscarding(listed);
  if (!draft) return null;
  return (
    <li className="row">
      <span className="muted clip grow">
        {titleOfDraft({ ...listed, draft })} · {countOf(draft.files.length, "file")} · discarded, and gone
        when this page closes
      </span>
      <button className="button small" onClick={() => void restoreDraft(listed.id)}>
        Restore it
      </button>
    </li>
  );
}

function DraftRow({ listed }: { listed: ListedDraft }): ReactElement {
  const { id, folder: home, draft } = listed;
  const folder = useStore((state) => state.folder);
  const isShown = useDraftStorage(({ shownId }) => shownId === id);
  const [isDeleting, setDeleting] = useState(false);
  const [title, files] = [titleOfDraft(listed), countOf(draft?.files.length ?? 0, "file")];
  const isHere = folder !== undefined && home?.id === folder.id;
  const place = isHere
    ? "this folder"
    : !home
      ? "any folder"
      : home.name === folder?.name
        ? `another ${home.name}`
        : home.name;
  const button = (label: string, run: () => unknown): ReactElement => (
    <button className="button small" onClick={() => void run()}>
      {label}
    </button>
  );

  if (isDeleting)
    return (
      <li className="row" aria-label={title}>
        <span className="grow" role="alert">
          Delete <strong>{title}</strong> and its {files}? This cannot be undone.
        </span>
        {button("Delete it", () => deleteDraft(id))}
        <button className="button small" autoFocus onClick={() => setDeleting(false)}>
          Keep it
        </button>
      </li>
    );
  return (
    <li className="row" aria-label={title} aria-current={isShown}>
      <TextField
        aria-label={`Rename the draft ${title}`}
        value={title}
        onCommit={(typed) => renameDraft(id, typed)}
      />
      <span className="muted clip grow">
        {title !== draft?.name && `${draft?.name ?? ""} · `}
        {files} · for {place} · {formatMoment(listed.changed)}
      </span>
      {isShown && <span className="tag accent">{folder ? "mounted" : "shown"}</span>}
      {folder && !isHere && button(home ? "Bring it here" : "Keep it here", () => bringDraftHere(id))}
      {isShown && folder && button("Unmount", () => switchToDraft(null))}
      {!isShown && (isHere || !home || !folder) && button("Switch to it", () => switchToDraft(id))}
      <button
        className="button quiet icon"
        aria-label={`Duplicate ${title}`}
        title="Duplicate"
        onClick={() => duplicateDraft(id)}
      >
        <Copy />
      </button>
      <button
        className="button quiet icon"
        aria-label={`Delete ${title}`}
        title="Delete"
        onClick={() => setDeleting(true)}
      >
        <Trash2 />
      </button>
    </li>
  );
}
