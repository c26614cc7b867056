import { concatBytes, type Bytes } from "../bytes/source.ts";
import { decodeText, encodeText } from "../bytes/text.ts";

const [CR, LF] = [0x0d, 0x0a];

/** In an editor's terms, where every line end is one character. */
export interface TextEdit {
  from: number;
  to: number;
  insert: string;
}

/** Applies edits, given in order, and keeps every other byte. New lines end as most of the file's lines do. */
export function applyTextEdits(original: Uint8Array, edits: readonly TextEdit[]): Bytes {
  const lineEnd = usualLineEnd(decodeText(original));
  const parts: Uint8Array[] = [];
  let [position, offset] = [0, 0];
  function advanceTo(target: number): number {
    for (; position < target; position++)
      offset += original[offset] === CR && original[offset + 1] === LF ? 2 : 1;
    return offset;
  }
  function add(part: Uint8Array): void {
    // A lone CR and a lone LF that come to stand together must stay two line ends.
    if (parts.at(-1)?.at(-1) === CR && part[0] === LF) parts.push(Uint8Array.of(LF));
    if (part.length > 0) parts.push(part);
  }
  for (const { from, to, insert } of edits) {
    add(original.subarray(offset, advanceTo(from)));
    add(encodeText(insert.replaceAll("\n", lineEnd)));
    advanceTo(to);
  }
  add(original.subarray(offset));
  return concatBytes(parts);
}

function usualLineEnd(text: string): string {
  const counts = new Map([["\r\n", 0]]);
  for (const [end] of text.matchAll(/\r\n?|\n/g)) counts.set(end, (counts.get(end) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0][0];
}
