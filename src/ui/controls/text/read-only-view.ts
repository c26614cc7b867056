import { foldGutter, foldKeymap, foldService } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { codeSetup } from "./code-setup.ts";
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

/** Folds between braces. It is for a text that does not change, so they are paired once. */
function braceFolding(text: string): Extension {
  const closeOf = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: token, index } of text.matchAll(/\/\/.*|\/\*[^]*?(?:\*\/|$)|[{}]/g)) {
    if (token === "{") open.push(index);
    else if (token === "}") closeOf.set(open.pop() ?? -1, index);
  }
  return [
    foldService.of((_, lineStart, lineEnd) => {
      const brace = text.slice(lineStart, lineEnd).indexOf("{");
      const close = brace < 0 ? undefined : closeOf.get(lineStart + brace);
      return close !== undefined && close > lineEnd ? { from: lineStart + brace + 1, to: close } : null;
    }),
    foldGutter({ openText: "▾", closedText: "▸" }),
    keymap.of(foldKeymap),
  ];
}
