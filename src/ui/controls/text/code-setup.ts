import { HighlightStyle, StreamLanguage, syntaxHighlighting, type StringStream } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { extensionOf } from "../../../bytes/paths.ts";
import { KEYWORDS } from "../../../formats/bos/grammar.ts";
import { isTdfPath } from "../../../formats/text-files.ts";

const theme = EditorView.theme({
  "&": { backgroundColor: "var(--surface)", color: "var(--text)", fontSize: "12.5px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters": { backgroundColor: "var(--surface)", color: "var(--muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 8px 0 12px" },
  ".cm-specialChar": { color: "var(--error)" },
  ".cm-panels": { backgroundColor: "var(--chrome)", color: "var(--text)", borderColor: "var(--line)" },
  ".cm-panel.cm-search": { padding: "4px 28px 4px 12px", fontFamily: "Inter, system-ui, sans-serif" },
  ".cm-panel.cm-search label": {
    display: "inline-flex",
    alignItems: "center",
    verticalAlign: "middle",
    fontSize: "12px",
  },
  ".cm-panel.cm-search [name=close]": { top: "6px", width: "24px", height: "24px", fontSize: "16px" },
  ".cm-textfield, .cm-button, .cm-button:active": {
    height: "24px",
    padding: "0 8px",
    border: "1px solid var(--line-strong)",
    borderRadius: "var(--radius)",
    background: "var(--surface)",
    fontSize: "12px",
  },
  ".cm-searchMatch": { backgroundColor: "var(--warning-wash)", outline: "1px solid var(--line-strong)" },
  ".cm-searchMatch-selected": { backgroundColor: "var(--warning-wash)", outline: "2px solid var(--warning)" },
  ".cm-tooltip": {
    maxWidth: "420px",
    border: "1px solid var(--line-strong)",
    backgroundColor: "var(--surface)",
    color: "var(--text)",
  },
  ".cm-foldPlaceholder": { backgroundColor: "var(--hover)", border: "none", color: "var(--muted)" },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.heading, color: "var(--violet)", fontWeight: "600" },
  { tag: [tags.propertyName, tags.keyword], color: "var(--blue)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.number, color: "var(--warning)" },
  { tag: tags.punctuation, color: "var(--muted)" },
]);

function eatComment(stream: StringStream, state: { inComment: boolean }): boolean {
  if (!state.inComment && stream.match(/^\/\/.*/)) return true;
  if (!state.inComment && !stream.match("/*")) return false;
  state.inComment = !stream.match(/^.*?\*\//);
  if (state.inComment) stream.skipToEnd();
  return true;
}

const tdf = StreamLanguage.define({
  startState: () => ({ inComment: false, inValue: false }),
  token(stream, state) {
    if (eatComment(stream, state)) return "comment";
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

/** BOS, the source of a unit's script. */
const script = StreamLanguage.define({
  startState: () => ({ inComment: false }),
  token(stream, state) {
    if (eatComment(stream, state)) return "comment";
    if (stream.match(/^#\w+/)) return "keyword";
    if (stream.match(/^"[^"]*"?/)) return "string";
    if (stream.match(/^\d[\w.]*/)) return "number";
    if (stream.match(/^(\[-?[\d.]+\]|<-?[\d.]+>)/)) return "number";
    if (stream.match(/^\w+(-[a-z]+)*/i)) {
      if (KEYWORDS.has(stream.current().toLowerCase())) return "keyword";
      return stream.peek() === "(" ? "heading" : null;
    }
    stream.next();
    return null;
  },
});

/** What every view of text has: the look, line numbers, and colours for its kind. */
export function codeSetup(path: string, label: string): Extension {
  return [
    theme,
    lineNumbers(),
    highlightSpecialChars(),
    syntaxHighlighting(colours),
    isTdfPath(path) ? tdf : ["bos", "h", "cob"].includes(extensionOf(path)) ? script : [],
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}
