import { boundedSource, type Bytes, type ByteSource } from "./source.ts";

const BLOCK_SIZE = 64 * 1024;
export const MAX_CACHED_BYTES = 64 * BLOCK_SIZE;

/** For many small reads near each other. It keeps the blocks that were used last. */
export function cachedSource(source: ByteSource): ByteSource {
  const blocks = new Map<number, Bytes>();

  async function blockAt(start: number): Promise<Bytes> {
    const block = blocks.get(start) ?? (await source.read(start, Math.min(BLOCK_SIZE, source.size - start)));
    blocks.delete(start);
    blocks.set(start, block);
    if (blocks.size * BLOCK_SIZE > MAX_CACHED_BYTES) blocks.delete(blocks.keys().next().value as number);
    return block;
  }

  return boundedSource(source.size, async (offset, length) => {
    if (length > MAX_CACHED_BYTES / 4) return source.read(offset, length);
    const bytes = new Uint8Array(length);
    for (let done = 0; done < length;) {
      const inBlock = (offset + done) % BLOCK_SIZE;
      const part = (await blockAt(offset + done - inBlock)).subarray(inBlock, inBlock + length - done);
      bytes.set(part, done);
      done += part.length;
    }
    return bytes;
  });
}
