import type { Extension } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { TextLink } from "../../../engine/previews/text-preview.ts";
import { revealCopy } from "../../model/navigation.ts";
import { decodeLines, type Encoding } from "../text/encodings.ts";
import { model } from "../use-model.ts";

/** Makes links of the values that name something, and marks those that name what is not there. */
export function valueLinks(links: TextLink[], bytes: Uint8Array, encoding: Encoding): Extension {
  let [byte, position] = [0, 0];
  function advanceTo(offset: number): number {
    position += decodeLines(bytes.subarray(byte, offset), encoding).length;
    byte = offset;
    return position;
  }
  const marks = links.flatMap(({ start, end, label, copy }, index) => {
    const attributes: Record<string, string> = copy
      ? { role: "link", tabindex: "0", "data-link": String(index), title: `${label}, in ${copy.sourceName}` }
      : { title: `${label} is not in the open files` };
    const [from, to] = [advanceTo(start), advanceTo(end)];
    const mark = Decoration.mark({ class: copy ? "value-link" : "value-missing", attributes });
    return from < to ? [mark.range(from, to)] : [];
  });

  function follow({ target }: Event): boolean {
    const index = (target as Element).closest<HTMLElement>("[data-link]")?.dataset.link;
    const link = index === undefined ? undefined : links[Number(index)];
    if (link?.copy) revealCopy(model, link.copy, link.line);
    return link !== undefined;
  }
  return [
    EditorView.outerDecorations.of(Decoration.set(marks)),
    EditorView.domEventHandlers({
      click: follow,
      keydown: (event) => event.key === "Enter" && follow(event),
    }),
  ];
}
