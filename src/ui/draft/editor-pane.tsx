import { Check, Pencil } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState, type ReactElement, type ReactNode } from "react";
import { draftFileAt, newDraftId } from "../../draft/draft.ts";
import type { CopyView } from "../../engine/views.ts";
import { isTdfPath } from "../../formats/text-files.ts";
import { DRAFT_ID } from "../../layering/source.ts";
import { Callout } from "../controls/callout.tsx";
import { Pending } from "../controls/placeholders.tsx";
import { getState, setState } from "../state/store.ts";
import { keyHelp } from "../text/key-help.ts";
import { LossWarning } from "./loss-warning.tsx";
import { StorageStatus } from "./storage-status.tsx";
import { startEditor, textInDraft, type EditedText } from "./text-editor.ts";

interface Props {
  copy: CopyView;
  /** For what is not plain text. `group` makes its changes one step to undo. */
  load?: (copy: CopyView, group: string) => Promise<EditedText>;
  /** The file that the game reads, where that is another. */
  resultPath?: string;
  children?: ReactNode;
}

async function loadText(copy: CopyView, group: string): Promise<EditedText> {
  return { ...(await textInDraft(copy, group)), extensions: isTdfPath(copy.path) ? keyHelp(copy.path) : [] };
}

/** Edits a copy's text. What is typed goes into the draft, as one step to undo. */
export default function EditorPane({
  copy,
  load = loadText,
  resultPath = copy.path,
  children,
}: Props): ReactElement {
  const loadEdited = useEffectEvent(() => load(copy, newDraftId()));
  const box = useRef<HTMLDivElement>(null);
  const [error, setError] = useState<Error>();
  const [resumes] = useState(
    () => copy.ref.source !== DRAFT_ID && draftFileAt(getState().draft, copy.path) !== undefined,
  );

  useEffect(() => {
    const controller = new AbortController();
    loadEdited().then(
      (edited) => {
        if (controller.signal.aborted || !box.current) return;
        controller.signal.addEventListener("abort", startEditor(box.current, copy.path, edited));
      },
      (failure: unknown) => setError(failure as Error),
    );
    return () => controller.abort();
  }, [copy]);

  return (
    <section className="pane" aria-label="Editor">
      <div className="toolbar file-head">
        <Pencil className="file-icon accent" />
        <h2 className="clip">{copy.path}</h2>
        <span className="grow" />
        <StorageStatus />
        <button
          className="button primary"
          onClick={() =>
            setState({ focus: { kind: "copy", ref: { ...copy.ref, source: DRAFT_ID, twin: 0 } } })
          }
        >
          <Check /> Done
        </button>
      </div>
      {resumes && (
        <Callout tone="info">
          The draft has this file already, so this is the draft's text, not that of {copy.sourceName}.
        </Callout>
      )}
      <LossWarning path={resultPath} />
      {error ? <Pending error={error} /> : <div ref={box} className="code" />}
      {children}
    </section>
  );
}
