import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import { ChangeSet, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { HpiError } from "../../../../bytes/error.ts";
import { decodeText, encodeText } from "../../../../bytes/text.ts";
import type { DraftCommand } from "../../../../draft/draft-commands.ts";
import { readContents, toDraftContents } from "../../../../draft/draft-contents.ts";
import { draftFileAt } from "../../../../draft/draft.ts";
import type { TextEdit } from "../../../../draft/text-edits.ts";
import type { CopyView } from "../../../../engine/views.ts";
import { call } from "../../../bridge/client.ts";
import { notify } from "../../../model/notices.ts";
import { getState } from "../../../model/store.ts";
import { codeSetup } from "../../../controls/text/code-setup.ts";
import "../../../controls/text/text.css";
import { changeDraft } from "../../../model/draft-actions.ts";
import { useDraftStorage } from "../../../model/draft-storage.ts";

const KEEP_AFTER_MS = 300;

export interface EditedText {
  text: string;
  /** Called in each pause of the typing, with all the changes since the start. */
  keep: (changes: ChangeSet, view: EditorView) => void;
  extensions?: Extension;
}

/** Where the draft has this path already, editing goes on from there, so that no earlier edit is lost. */
export async function textInDraft({ ref, path }: CopyView, group: string): Promise<EditedText> {
  const drafted = draftFileAt(getState().draft, path);
  const bytes = drafted ? await readContents(drafted.contents) : await call("readCopy", { ref });
  if (/^(ÿþ|þÿ)/.test(decodeText(bytes.subarray(0, 2)))) {
    throw new HpiError(
      "unsupported",
      "it is saved as UTF-16, which the game cannot read. Save it as ANSI in a text editor.",
      { path },
    );
  }
  const base = toDraftContents(bytes);
  function keep(changes: ChangeSet): void {
    const edits: TextEdit[] = [];
    changes.iterChanges((from, to, _start, _end, inserted) =>
      edits.push({ from, to, insert: inserted.toString() }),
    );
    // A file that is not in the draft yet goes in with the first edit, under the group's id.
    const id = draftFileAt(getState().draft, path)?.id;
    const entering: DraftCommand[] = id
      ? []
      : [{ kind: "put", files: [{ id: group, path, contents: base }] }];
    void changeDraft([...entering, { kind: "editText", id: id ?? group, base, edits }], group);
  }
  return { text: decodeText(bytes), keep };
}

/** Gives the function that ends it. */
export function startEditor(
  parent: HTMLElement,
  path: string,
  edited: EditedText,
  onChange: () => void,
): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;

  function keep(): void {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    edited.keep(changes, view);
    useDraftStorage.setState({ isTyping: false });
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
        onChange();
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
