import { useEffect, useEffectEvent, useRef, useState, type ReactElement, type ReactNode } from "react";
import { draftFileAt, newDraftId } from "../../../../draft/draft.ts";
import type { CopyView } from "../../../../engine/views.ts";
import { isTdfPath } from "../../../../formats/text-files.ts";
import { DRAFT_ID } from "../../../../layering/source.ts";
import { Callout } from "../../../controls/callout.tsx";
import { LossWarning } from "../../../controls/loss-warning.tsx";
import { Pending } from "../../../controls/placeholders.tsx";
import { model, useModel } from "../../../controls/use-model.ts";
import { editText } from "../../../model/edited-text.ts";
import { draftRef } from "../../../model/selection.ts";
import { draftOf } from "../../../model/state.ts";
import { EditorFrame } from "./editor-frame.tsx";
import { keyHelp } from "./key-help.ts";
import { startEditor, type EditorSetup } from "./text-editor.ts";

interface Props {
  copy: CopyView;
  /** For what is not plain text. `group` makes its changes one step to undo. */
  load?: (copy: CopyView, group: string) => Promise<EditorSetup>;
  /** The file that the game reads, where that is another. */
  resultPath?: string;
  /** What is typed cannot go into the draft as it is. */
  isUnstored?: boolean;
  children?: ReactNode;
}

async function loadText(copy: CopyView, group: string): Promise<EditorSetup> {
  return {
    ...(await editText(model, copy, group)),
    extensions: isTdfPath(copy.path) ? keyHelp(copy.path) : [],
  };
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
    () => copy.ref.source !== DRAFT_ID && draftFileAt(draftOf(model.state), copy.path) !== undefined,
  );

  /** The text on screen, until the user changes it. */
  const untouched = useRef<string>(undefined);
  const [restarts, setRestarts] = useState(0);
  const revision = useModel((state) => state.revision);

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
    loadEdited().then(
      ({ text }) => {
        if (![undefined, text].includes(untouched.current)) setRestarts((count) => count + 1);
      },
      () => undefined,
    );
  }, [revision]);

  return (
    <EditorFrame result={{ path: copy.path, ref: draftRef(copy.path) }} isUnstored={isUnstored}>
      {resumes && (
        <Callout tone="info">
          The draft has this file already. You are editing the draft's version, not the one in{" "}
          {copy.sourceName}.
        </Callout>
      )}
      <LossWarning path={resultPath} />
      {error ? <Pending error={error} /> : <div ref={box} className="code fill" />}
      {children}
    </EditorFrame>
  );
}
