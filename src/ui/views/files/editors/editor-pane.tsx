import { Check, Pencil } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState, type ReactElement, type ReactNode } from "react";
import { ignoringBadInput } from "../../../../bytes/error.ts";
import { draftFileAt, newDraftId } from "../../../../draft/draft.ts";
import type { CopyView } from "../../../../engine/views.ts";
import { isTdfPath } from "../../../../formats/text-files.ts";
import { DRAFT_ID } from "../../../../layering/source.ts";
import { Callout } from "../../../controls/callout.tsx";
import { Pending } from "../../../controls/placeholders.tsx";
import { getState, setState, useStore } from "../../../model/store.ts";
import { keyHelp } from "./key-help.ts";
import { LossWarning } from "../../../controls/loss-warning.tsx";
import { StorageStatus } from "../../../controls/storage-status.tsx";
import { startEditor, textInDraft, type EditedText } from "./text-editor.ts";

interface Props {
  copy: CopyView;
  /** For what is not plain text. `group` makes its changes one step to undo. */
  load?: (copy: CopyView, group: string) => Promise<EditedText>;
  /** The file that the game reads, where that is another. */
  resultPath?: string;
  /** What is typed cannot go into the draft as it is. */
  isUnstored?: boolean;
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
  isUnstored,
  children,
}: Props): ReactElement {
  const loadEdited = useEffectEvent(() => load(copy, newDraftId()));
  const box = useRef<HTMLDivElement>(null);
  const [error, setError] = useState<Error>();
  const [resumes] = useState(
    () => copy.ref.source !== DRAFT_ID && draftFileAt(getState().draft, copy.path) !== undefined,
  );

  /** The text on screen, until the user changes it. */
  const untouched = useRef<string>(undefined);
  const [restarts, setRestarts] = useState(0);
  const revision = useStore((state) => state.revision);

  useEffect(() => {
    const controller = new AbortController();
    loadEdited().then(
      (edited) => {
        if (controller.signal.aborted || !box.current) return;
        untouched.current = edited.text;
        const end = startEditor(box.current, copy.path, edited, () => (untouched.current = undefined));
        controller.signal.addEventListener("abort", end);
      },
      (failure: unknown) => setError(failure as Error),
    );
    return () => controller.abort();
  }, [copy, restarts]);

  // Or the first key would put the text from before a change on disk into the draft.
  useEffect(() => {
    if (untouched.current === undefined) return;
    void ignoringBadInput(() => loadEdited()).then((edited) => {
      if (edited && ![undefined, edited.text].includes(untouched.current)) setRestarts((count) => count + 1);
    });
  }, [revision]);

  return (
    <section className="pane" aria-label="Editor">
      <div className="toolbar file-head">
        <Pencil className="file-icon accent" />
        <h2 className="clip">{copy.path}</h2>
        <span className="grow" />
        {isUnstored ? <span className="tag warning">Text not stored</span> : <StorageStatus />}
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
