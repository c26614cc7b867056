import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import { ChangeSet, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { HpiError } from "../../../../bytes/error.ts";
import { encodeText } from "../../../../bytes/text.ts";
import type { TextEdit } from "../../../../draft/text-edits.ts";
import { codeSetup } from "../../../controls/text/code-setup.ts";
import { model } from "../../../controls/use-model.ts";
import { notify } from "../../../model/messages.ts";
import "../../../controls/text/text.css";

const KEEP_AFTER_MS = 300;

export interface EditorSetup {
  text: string;
  /** Called in each pause of the typing, with all the edits since the start. */
  keep: (edits: TextEdit[], view: EditorView) => unknown;
  extensions?: Extension;
}

/** Gives the function that ends it. */
export function startEditor(
  parent: HTMLElement,
  path: string,
  edited: EditorSetup,
  onChange: () => void,
): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;

  function keep(): void {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    const edits: TextEdit[] = [];
    changes.iterChanges((from, to, _start, _end, inserted) =>
      edits.push({ from, to, insert: inserted.toString() }),
    );
    edited.keep(edits, view);
    model.set({ isTyping: false });
  }

  const view = new EditorView({
    parent,
    doc: edited.text,
    extensions: [
      codeSetup(path, `Text of ${path}`),
      edited.extensions ?? [],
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
          const { focus } = model.place;
          const text = (error as HpiError).at({ path }).message;
          notify(model, { tone: "error", text, holds: ({ folder }) => folder.place.focus === focus });
          return false;
        }
      }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged) return;
        onChange();
        changes = changes.compose(update.changes);
        clearTimeout(timer);
        timer = setTimeout(keep, KEEP_AFTER_MS);
        model.set({ isTyping: true });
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
