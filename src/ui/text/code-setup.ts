import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { isTdfPath } from "../../assets/text-files.ts";

const theme = EditorView.theme({
  "&": { backgroundColor: "var(--surface)", color: "var(--text)", fontSize: "12.5px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters": { backgroundColor: "var(--surface)", color: "var(--muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 8px 0 12px" },
  ".cm-specialChar": { color: "var(--error)" },
  ".cm-panels": { backgroundColor: "var(--chrome)", color: "var(--text)", borderColor: "var(--line)" },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.heading, color: "var(--violet)", fontWeight: "600" },
  { tag: tags.propertyName, color: "var(--blue)" },
  { tag: tags.number, color: "var(--warning)" },
  { tag: tags.punctuation, color: "var(--muted)" },
]);

const tdf = StreamLanguage.define({
  startState: () => ({ inComment: false, inValue: false }),
  token(stream, state) {
    if (!state.inComment && stream.match(/^\/\/.*/)) return "comment";
    if (state.inComment || stream.match("/*")) {
      state.inComment = !stream.match(/^.*?\*\//);
      if (state.inComment) stream.skipToEnd();
      return "comment";
    }
    if (stream.eatSpace()) return null;
    if (stream.match(state.inValue ? ";" : /^[{}=;]/)) {
      state.inValue = stream.current() === "=";
      return "punctuation";
    }
    if (state.inValue) {
      if (stream.match(/^[-+]?[\d.]+(?=\s*;)/)) return "number";
      stream.match(/^.[^;/]*/s);
      return null;
    }
    if (stream.match(/^\[[^\]]*\]?/)) return "heading";
    stream.match(/^.[^={};/]*/s);
    return "propertyName";
  },
});

/** What every view of text has: the look, line numbers, and colours for its kind. */
export function codeSetup(path: string, label: string): Extension {
  return [
    theme,
    lineNumbers(),
    highlightSpecialChars(),
    syntaxHighlighting(colours),
    isTdfPath(path) ? tdf : [],
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}
