import { Copy, Plus, Trash2 } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import { standingDrafts, titleOfDraft, type ListedDraft } from "../../../draft/draft-list.ts";
import { countOf } from "../../../wording/format.ts";
import { Button, IconButton } from "../../controls/buttons.tsx";
import { TextField } from "../../controls/fields.tsx";
import { model, useFolder, useModel } from "../../controls/use-model.ts";
import {
  beforeDiscarding,
  bringDraftHere,
  deleteDraft,
  duplicateDraft,
  renameDraft,
  restoreDraft,
  startEmptyDraft,
  switchToDraft,
} from "../../model/draft-switching.ts";
import { formatMoment } from "../../model/format-moment.ts";
import { shownDraft } from "../../model/state.ts";

export function DraftListPane(): ReactElement {
  const list = useModel((state) => state.drafts);
  // By name, so that no row moves from under the pointer.
  const drafts = standingDrafts(list).sort(
    (a, b) => titleOfDraft(a).localeCompare(titleOfDraft(b)) || a.id.localeCompare(b.id),
  );
  return (
    <section className="draft-list shelf chrome" aria-label="Drafts">
      <ul>
        {drafts.map((listed) => (
          <DraftRow key={listed.id} listed={listed} />
        ))}
        {list.drafts.map((listed) => (
          <DiscardedRow key={`discarded ${listed.id}`} listed={listed} />
        ))}
      </ul>
      <Button small icon={Plus} label="New draft" onClick={() => startEmptyDraft(model)} />
    </section>
  );
}

function DiscardedRow({ listed }: { listed: ListedDraft }): ReactNode {
  const draft = beforeDiscarding(listed);
  if (!draft) return null;
  return (
    <li className="line">
      <span className="muted clip grow">
        {titleOfDraft({ ...listed, draft })} · {countOf(draft.files.length, "file")} · discarded, and lost
        when this page closes
      </span>
      <Button small label="Restore it" onClick={() => restoreDraft(model, listed.id)} />
    </li>
  );
}

function DraftRow({ listed }: { listed: ListedDraft }): ReactElement {
  const { id, folder: home, draft } = listed;
  const folder = useFolder("identity");
  const isShown = useModel((state) => shownDraft(state)?.id === id);
  const [isDeleting, setDeleting] = useState(false);
  const [title, files] = [titleOfDraft(listed), countOf(draft?.files.length ?? 0, "file")];
  const isHere = folder !== undefined && home?.id === folder.id;
  const elsewhere = home && home.name === folder?.name ? `another ${home.name}` : home?.name;
  const place = isHere ? "this folder" : (elsewhere ?? "no folder yet");
  const button = (label: string, run: () => unknown): ReactElement => (
    <Button small label={label} onClick={() => run()} />
  );

  if (isDeleting)
    return (
      <li className="line" aria-label={title}>
        <span className="grow" role="alert">
          Delete <strong>{title}</strong> and its {files}? This cannot be undone.
        </span>
        {button("Delete it", () => deleteDraft(model, id))}
        <Button small label="Keep it" autoFocus onClick={() => setDeleting(false)} />
      </li>
    );
  return (
    <li className="line" aria-label={title} aria-current={isShown}>
      <TextField
        aria-label={`Rename the draft ${title}`}
        value={title}
        onCommit={(typed) => renameDraft(model, id, typed)}
      />
      <span className="muted clip grow">
        {title !== draft?.name && `${draft?.name ?? ""} · `}
        {files} · for {place} · {formatMoment(listed.changed)}
      </span>
      {isShown && <span className="tag accent">{folder ? "mounted" : "shown"}</span>}
      {folder && !isHere && button(home ? "Bring it here" : "Keep it here", () => bringDraftHere(model, id))}
      {isShown && folder && button("Unmount", () => switchToDraft(model, null))}
      {!isShown && (isHere || !home || !folder) && button("Switch to it", () => switchToDraft(model, id))}
      <IconButton
        icon={Copy}
        label={`Duplicate ${title}`}
        title="Duplicate"
        onClick={() => duplicateDraft(model, id)}
      />
      <IconButton icon={Trash2} label={`Delete ${title}`} title="Delete" onClick={() => setDeleting(true)} />
    </li>
  );
}
