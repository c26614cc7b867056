import { allocate, release } from "./release.ts";
import { boundedSource, type Bytes, type ByteSource } from "./source.ts";

export const MAX_READ_AHEAD_BYTES = 4 * 1024 * 1024;

/**
 * For many reads near each other, of a source where each read is costly. It reads whole blocks, one at a time, and
 * keeps those that were used last. What is longer than a block goes straight to the source.
 */
export function readAhead(source: ByteSource, blockSize = 64 * 1024): ByteSource {
  /** By their start. The one that was used last comes last. */
  const blocks = new Map<number, Bytes>();
  let lastRead: Promise<unknown> = Promise.resolve();

  async function blockAt(start: number): Promise<Bytes> {
    const block = blocks.get(start) ?? (await source.read(start, Math.min(blockSize, source.size - start)));
    blocks.delete(start);
    blocks.set(start, block);
    if (blocks.size * blockSize > MAX_READ_AHEAD_BYTES) {
      const [[oldStart, oldest]] = blocks;
      blocks.delete(oldStart);
      release(oldest);
    }
    return block;
  }

  async function readFromBlocks(offset: number, length: number): Promise<Bytes> {
    const bytes = allocate(length);
    for (let done = 0; done < length;) {
      const inBlock = (offset + done) % blockSize;
      const part = (await blockAt(offset + done - inBlock)).subarray(inBlock, inBlock + length - done);
      bytes.set(part, done);
      done += part.length;
    }
    return bytes;
  }

  return boundedSource(source.size, (offset, length) => {
    // A file that could not be opened has no size, and must still give its error.
    if (length > blockSize || source.size === 0) return source.read(offset, length);
    const read = lastRead.then(() => readFromBlocks(offset, length));
    lastRead = read.catch(() => undefined);
    return read;
  });
}
