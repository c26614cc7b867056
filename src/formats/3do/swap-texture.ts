import { paddedText } from "../../bytes/byte-writer.ts";
import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { concatBytes, type Bytes } from "../../bytes/source.ts";
import { Cursor } from "../../bytes/cursor.ts";
import { ASSET_LIMITS } from "../limits.ts";
import { parseModel } from "./model.ts";

/** Adds the new name at the end, and points the faces at it. No other byte changes. */
export function swapTexture(original: Uint8Array, from: string, to: string): Bytes {
  // It refuses loops, and tables that lie outside the file.
  parseModel(original);
  const bytes = concatBytes([original, paddedText(to)]);
  const [view, text] = [new DataView(bytes.buffer), new Cursor(original)];
  const at = (offset: number): number => view.getUint32(offset, true);
  const pointers: number[] = [];
  for (let waiting = [0], piece; (piece = waiting.pop()) !== undefined;) {
    for (let face = 0; face < at(piece + 8); face++) {
      const pointer = at(piece + 40) + face * 32 + 16;
      if (at(pointer) && foldCase(text.textAt(at(pointer), ASSET_LIMITS.nameBytes)) === foldCase(from))
        pointers.push(pointer);
    }
    waiting.push(...[at(piece + 44), at(piece + 48)].filter(Boolean));
  }
  if (pointers.length === 0) throw new HpiError("not-found", `it has no texture ${from}`);
  for (const pointer of pointers) view.setUint32(pointer, original.length, true);
  return bytes;
}
