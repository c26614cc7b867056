import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { codeSetup } from "./code-setup.ts";
import { braceFolding } from "./folding.ts";
import "./text.css";

/** A text to read, fold and search. */
export function readOnlyView(
  parent: HTMLElement | null,
  path: string,
  text: string,
  more: Extension = [],
): EditorView {
  return new EditorView({
    parent: parent ?? undefined,
    doc: text,
    extensions: [
      codeSetup(path, `Text of ${path}`),
      EditorState.readOnly.of(true),
      EditorView.editable.of(false),
      braceFolding(text),
      search({ top: true }),
      keymap.of(searchKeymap),
      more,
    ],
  });
}

export function startOfLine({ state: { doc } }: EditorView, line: number): number {
  return doc.line(Math.min(line, doc.lines)).from;
}
