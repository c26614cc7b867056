import { Cursor } from "../bytes/cursor.ts";
import { HpiError } from "../bytes/error.ts";
import type { ByteSource } from "../bytes/source.ts";
import { countOf } from "../wording/format.ts";

/** A cursor on a file that is long enough for its header. `format` is as in "a GAF". */
export function assetCursor(bytes: Uint8Array, format: string, headerSize: number): Cursor {
  if (bytes.length === 0) throw new HpiError("damaged", "the file is empty");
  if (bytes.length < headerSize) {
    const size = countOf(bytes.length, "byte");
    throw new HpiError("damaged", `it has ${size}, and ${format} needs at least ${headerSize}`);
  }
  return new Cursor(bytes);
}

/** A cursor on `count` records at `offset`. The pointer of an empty table may hold anything. */
export function tableAt(file: Cursor, offset: number, count: number, size: number, what: string): Cursor {
  if (count > 0) file.require(offset, count * size, what);
  return new Cursor(file.data.subarray(offset, offset + count * size), what);
}

/** The same for a file that is read by range. */
export async function readTable(
  file: ByteSource,
  offset: number,
  count: number,
  size: number,
  what: string,
): Promise<Cursor> {
  const length = count * size;
  if (length === 0) return new Cursor(new Uint8Array(0), what);
  if (offset + length > file.size) {
    const reason = `${what} (${length} bytes at byte ${offset}) lies outside the file, which has ${file.size} bytes`;
    throw new HpiError("damaged", reason);
  }
  return new Cursor(await file.read(offset, length), what);
}

export function repeat<T>(count: number, read: (index: number) => T): T[] {
  const items: T[] = [];
  for (let index = 0; index < count; index++) items.push(read(index));
  return items;
}

export function unsupportedVersion(format: string, version: number): HpiError {
  return new HpiError("unsupported", `its version, 0x${version.toString(16)}, is not that of ${format}`);
}
