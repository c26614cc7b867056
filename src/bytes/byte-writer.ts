import { concatBytes, type Bytes } from "./source.ts";
import { encodeText } from "./text.ts";

export const u8 = (...values: number[]): Bytes => Uint8Array.from(values);
/** Every machine that runs a browser is little-endian, as the files are. */
export const u16 = (...values: number[]): Bytes => new Uint8Array(new Uint16Array(values).buffer);
export const u32 = (...values: number[]): Bytes => new Uint8Array(new Uint32Array(values).buffer);

/** Text in a field of fixed width; by default, with one NUL after it. */
export function paddedText(text: string, width = text.length + 1): Bytes {
  const field = new Uint8Array(width);
  field.set(encodeText(text));
  return field;
}

/** Builds a file from its leaves up, so that every pointer is known when it is written. */
export class ByteWriter {
  private readonly parts: Uint8Array[] = [];

  /** `size` starts as the room kept for the header. */
  constructor(private size: number) {}

  /** Gives the offset of the first part. */
  add(...parts: Uint8Array[]): number {
    const offset = this.size;
    this.parts.push(...parts);
    for (const part of parts) this.size += part.length;
    return offset;
  }

  finish(header: Uint8Array): Bytes {
    return concatBytes([header, ...this.parts]);
  }
}
