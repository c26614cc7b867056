import { compileBos } from "../../formats/bos/compile.ts";
import { describeProblem } from "../../formats/bos/source-problems.ts";
import { concatBytes } from "../../bytes/source.ts";
import type { Picture } from "../../formats/picture.ts";

export { paddedText, u16, u32, u8 } from "../../bytes/byte-writer.ts";

/** A file laid out by hand: each part at its offset, and zeros between. */
export function layOut(parts: Record<number, Uint8Array[]>) {
  const placed = Object.entries(parts).map(([offset, part]) => [Number(offset), concatBytes(part)] as const);
  const file = new Uint8Array(Math.max(...placed.map(([offset, part]) => offset + part.length)));
  for (const [offset, part] of placed) file.set(part, offset);
  return file;
}

export function patched(file: Uint8Array, offset: number, patch: Uint8Array) {
  const copy = file.slice();
  copy.set(patch, offset);
  return copy;
}

/** Rows of red values, which in the grey palette are indices; "." is transparent. */
export function redRows({ width, height, rgba }: Picture) {
  const pixel = (at: number) => (rgba[at * 4 + 3] ? rgba[at * 4] : ".");
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => pixel(y * width + x)).join(" "),
  );
}

/** The COB of a source that has no mistakes. */
export function cobOf(text: string) {
  const { bytes, problems } = compileBos({ path: "test.bos", text });
  if (!bytes) throw new Error(problems.map(describeProblem).join("\n"));
  return bytes;
}
