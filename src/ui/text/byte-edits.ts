import { concatBytes, type Bytes } from "../../bytes/source.ts";
import { decodeText, encodeText } from "../../bytes/text.ts";

/** In an editor's terms, where every line end is one character. */
export interface TextEdit {
  from: number;
  to: number;
  insert: string;
}

/** Applies edits, given in order, and keeps every other byte. New lines end as most of the file's lines do. */
export function applyEdits(original: Uint8Array, edits: readonly TextEdit[]): Bytes {
  const lineEnd = usualLineEnd(decodeText(original));
  const parts: Uint8Array[] = [];
  let [position, offset] = [0, 0];
  function advanceTo(target: number): number {
    for (; position < target; position++)
      offset += original[offset] === 0x0d && original[offset + 1] === 0x0a ? 2 : 1;
    return offset;
  }
  for (const { from, to, insert } of edits) {
    parts.push(original.subarray(offset, advanceTo(from)), encodeText(insert.replaceAll("\n", lineEnd)));
    advanceTo(to);
  }
  return concatBytes([...parts, original.subarray(offset)]);
}

function usualLineEnd(text: string): string {
  const counts = new Map([["\r\n", 0]]);
  for (const [end] of text.matchAll(/\r\n?|\n/g)) counts.set(end, (counts.get(end) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0][0];
}
