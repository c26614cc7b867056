import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import { ChangeSet, EditorState } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { Check, Pencil } from "lucide-react";
import { useEffect, useRef, useState, type ReactElement } from "react";
import { HpiError } from "../../bytes/error.ts";
import type { Bytes } from "../../bytes/source.ts";
import { decodeText, encodeText } from "../../bytes/text.ts";
import type { DraftCommand } from "../../draft/draft-commands.ts";
import { draftFileAt, newDraftId } from "../../draft/draft.ts";
import type { TextEdit } from "../../draft/text-edits.ts";
import type { CopyView } from "../../engine/views.ts";
import { isTdfPath } from "../../formats/text-files.ts";
import { DRAFT_ID } from "../../layering/source.ts";
import { call } from "../bridge/client.ts";
import { Callout } from "../controls/callout.tsx";
import { Pending } from "../controls/placeholders.tsx";
import { notify } from "../state/notices.ts";
import { getState, setState } from "../state/store.ts";
import { codeSetup } from "../text/code-setup.ts";
import { keyHelp } from "../text/key-help.ts";
import "../text/text.css";
import { changeDraft } from "./draft-actions.ts";
import { useDraftStorage } from "./draft-storage.ts";
import { LossWarning } from "./loss-warning.tsx";
import { StorageStatus } from "./storage-status.tsx";
import { readContents, toDraftContents } from "../../draft/draft-contents.ts";

const KEEP_AFTER_MS = 300;

/** Edits a copy's text. What is typed goes into the draft, as one step to undo. */
export default function EditorPane({ copy }: { copy: CopyView }): ReactElement {
  const box = useRef<HTMLDivElement>(null);
  const [error, setError] = useState<Error>();
  const [resumes] = useState(
    () => copy.ref.source !== DRAFT_ID && draftFileAt(getState().draft, copy.path) !== undefined,
  );

  useEffect(() => {
    const controller = new AbortController();
    textToEdit(copy).then(
      (bytes) => {
        if (controller.signal.aborted || !box.current) return;
        controller.signal.addEventListener("abort", startEditor(box.current, copy, bytes));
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
      <LossWarning path={copy.path} />
      {error ? <Pending error={error} /> : <div ref={box} className="code" />}
    </section>
  );
}

/** Where the draft has this path already, editing goes on from there, so that no earlier edit is lost. */
async function textToEdit({ ref, path }: CopyView): Promise<Bytes> {
  const drafted = draftFileAt(getState().draft, path);
  const bytes = drafted ? await readContents(drafted.contents) : await call("readCopy", { ref });
  if (/^(ÿþ|þÿ)/.test(decodeText(bytes.subarray(0, 2)))) {
    throw new HpiError(
      "unsupported",
      "it is saved as UTF-16, which the game cannot read. Save it as ANSI in a text editor.",
      { path },
    );
  }
  return bytes;
}

/** Gives the function that ends it. */
function startEditor(parent: HTMLElement, { path }: CopyView, original: Bytes): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const base = toDraftContents(original);
  const group = newDraftId();
  // A file that is not in the draft yet goes in with the first edit, under the group's id.
  const idInDraft = (): string | undefined => draftFileAt(getState().draft, path)?.id;

  function keep(): void {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    const edits: TextEdit[] = [];
    changes.iterChanges((from, to, _start, _end, inserted) =>
      edits.push({ from, to, insert: inserted.toString() }),
    );
    const id = idInDraft();
    const entering: DraftCommand[] = id
      ? []
      : [{ kind: "put", files: [{ id: group, path, contents: base }] }];
    void changeDraft([...entering, { kind: "editText", id: id ?? group, base, edits }], group);
    useDraftStorage.setState({ isTyping: false });
  }

  const view = new EditorView({
    parent,
    doc: decodeText(original),
    extensions: [
      codeSetup(path, `Text of ${path}`),
      isTdfPath(path) ? keyHelp(path) : [],
      history(),
      keymap.of([
        { key: "Mod-s", run: () => (keep(), true) },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
      EditorView.domEventHandlers({ blur: keep }),
      EditorState.changeFilter.of((transaction) => {
        try {
          transaction.changes.iterChanges(
            (_from, _to, _start, _end, inserted) => void encodeText(inserted.toString()),
          );
          return true;
        } catch (error) {
          const { focus } = getState();
          notify({
            tone: "error",
            text: (error as HpiError).at({ path }).message,
            holds: (state) => state.focus === focus,
          });
          return false;
        }
      }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged) return;
        changes = changes.compose(update.changes);
        clearTimeout(timer);
        timer = setTimeout(keep, KEEP_AFTER_MS);
        useDraftStorage.setState({ isTyping: true });
      }),
    ],
  });
  let changes = ChangeSet.empty(view.state.doc.length);
  view.focus();
  return () => {
    keep();
    view.destroy();
  };
}
