import { autocompletion } from "@codemirror/autocomplete";
import { linter, type Diagnostic } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { EditorView, hoverTooltip } from "@codemirror/view";
import { foldCase } from "../../../../bytes/letter-case.ts";
import type { FieldInfo } from "../../../../game/field-table.ts";
import { capitalize } from "../../../../wording/format.ts";
import { model } from "../../../controls/use-model.ts";

const theme = EditorView.theme({
  ".key-help": { padding: "4px 8px" },
});

function explain({ meaning, unit, isRead }: FieldInfo): string {
  return `${meaning}${unit && ` (${unit})`}.${isRead ? "" : " The game does not read it."}`;
}

/** Underlines mistakes, completes keys, and explains a key under the pointer. */
export function keyHelp(path: string): Extension {
  const keys = model.call("knownKeys", { path }).catch((): FieldInfo[] => []);
  const lint = linter(
    async ({ state: { doc } }) => {
      const found = await model.call("lintText", { path, text: doc.toString() }).catch(() => []);
      return found.map(({ line, from, to, severity, message }): Diagnostic => {
        const whole = doc.line(Math.min(line, doc.lines));
        const text = capitalize(message);
        return {
          from: from ?? whole.from,
          to: to ?? whole.to,
          severity: severity === "note" ? "info" : severity,
          message: text,
        };
      });
    },
    { delay: 300 },
  );
  const complete = autocompletion({
    icons: false,
    override: [
      async (context) => {
        const word = context.matchBefore(/\w+/);
        const before = context.state.sliceDoc(
          context.state.doc.lineAt(context.pos).from,
          word?.from ?? context.pos,
        );
        if ((!word && !context.explicit) || !/(^|[;{])\s*$/.test(before) || before.includes("//"))
          return null;
        const options = (await keys)
          .filter(({ isRead }) => isRead)
          .map((each) => ({ label: each.key, info: explain(each) }));
        return { from: word?.from ?? context.pos, options, validFor: /^\w*$/ };
      },
    ],
  });
  const hover = hoverTooltip(async ({ state }, position) => {
    const word = state.wordAt(position);
    const name =
      word &&
      /^\s*=/.test(state.sliceDoc(word.to, word.to + 20)) &&
      foldCase(state.sliceDoc(word.from, word.to));
    const info = (await keys).find(({ key }) => foldCase(key) === name);
    if (!word || !info) return null;
    const dom = Object.assign(document.createElement("div"), {
      className: "key-help",
      textContent: explain(info),
    });
    return { pos: word.from, end: word.to, create: () => ({ dom }) };
  });
  return [lint, complete, hover, theme];
}
