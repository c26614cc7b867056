import { HpiError, messageOf } from "./error.ts";

/** Bytes that own a plain buffer, so that they can be transferred or put in a Blob. */
export type Bytes = Uint8Array<ArrayBuffer>;

/** Bytes that live somewhere else and are read by range. */
export interface ByteSource {
  readonly size: number;
  /** How many bytes take as long as one more read does, where that is fewer than usual. */
  readonly readCost?: number;
  /** Exactly `length` bytes in a buffer that the caller then owns, or an `HpiError`. */
  read(offset: number, length: number): Promise<Bytes>;
}

/** Somewhere to write by position, and to read the result back from. */
export interface ByteSink {
  /** The caller may use `bytes` again once this settles. */
  write(offset: number, bytes: Uint8Array): Promise<void>;
  /** Ends the writing and gives what was written. */
  finish(): Promise<ByteSource>;
  /** Throws away what was written, before or after `finish`. */
  discard(): Promise<void>;
}

/** A source whose `readRange` is only ever asked for ranges inside it. */
export function boundedSource(size: number, readRange: ByteSource["read"]): ByteSource {
  return {
    size,
    async read(offset, length) {
      if (offset + length > size) {
        throw new HpiError("damaged", `cut short: it needs ${offset + length} bytes and has ${size}`);
      }
      const bytes = await readRange(offset, length);
      if (bytes.length !== length) throw sourceChanged();
      return bytes;
    },
  };
}

export function sourceChanged(): HpiError {
  return new HpiError("source-changed", "it changed on disk after it was opened; drop or open it again");
}

export function memorySource(bytes: Uint8Array): ByteSource {
  // Not `slice`, which a Node Buffer answers with a view.
  return boundedSource(bytes.length, (offset, length) =>
    Promise.resolve(new Uint8Array(bytes.subarray(offset, offset + length))),
  );
}

export function blobSource(blob: Blob): ByteSource {
  return boundedSource(blob.size, async (offset, length) => {
    try {
      const part = length === blob.size ? blob : blob.slice(offset, offset + length);
      return new Uint8Array(await part.arrayBuffer());
    } catch (error) {
      // What browsers throw for a File that was rewritten or deleted after the drop.
      const changed = ["NotReadableError", "NotFoundError", "AbortError"].includes((error as Error).name);
      throw changed
        ? sourceChanged()
        : new HpiError("unreadable", `it could not be read (${messageOf(error)})`);
    }
  });
}

export function sliceSource(source: ByteSource, start: number, size: number): ByteSource {
  return boundedSource(size, (offset, length) => source.read(start + offset, length));
}

/** Stands for a file that could not even be opened. */
export function failingSource(error: HpiError): ByteSource {
  return { size: 0, read: () => Promise.reject(error) };
}

/** Room for `expectedSize` costs nothing until it is written to, and saves copying as the sink grows. */
export function memorySink(expectedSize = 0): ByteSink {
  let buffer = new Uint8Array(expectedSize);
  let size = 0;
  return {
    write(offset, bytes) {
      size = Math.max(size, offset + bytes.length);
      if (size > buffer.length) {
        const grown = new Uint8Array(Math.max(size, Math.min(buffer.length * 2, 2 ** 31)));
        grown.set(buffer);
        buffer = grown;
      }
      buffer.set(bytes, offset);
      return Promise.resolve();
    },
    finish: () => Promise.resolve(memorySource(buffer.subarray(0, size))),
    discard: () => Promise.resolve(),
  };
}

export function concatBytes(parts: readonly Uint8Array[]): Bytes {
  const whole = new Uint8Array(parts.reduce((total, part) => total + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

export function equalBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}
