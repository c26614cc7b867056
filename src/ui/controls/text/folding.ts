import { foldGutter, foldKeymap, foldService } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";

/** Folds between braces. It is for a text that does not change, so they are paired once. */
export function braceFolding(text: string): Extension {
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
