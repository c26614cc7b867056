// Runs in the browser, bundled by inflating.ts.
import type { Bytes } from "../../../bytes/source.ts";
import { CHUNK_SIZE } from "../../../formats/hapi/archive.ts";
import { crc32 } from "../../../formats/hapi/kernel/checksums.ts";
import { ZLIB_HEADER_LENGTH } from "../../../formats/hapi/kernel/chunk-layout.ts";
import { mapConcurrently } from "../../../jobs/concurrency.ts";
import { loadKernelMemory } from "../../../formats/hapi/kernel/kernel-memory.ts";

const STREAMS_AT_ONCE = 16;

export interface Lap {
  ms: number;
  /** Of all the output. */
  crc: number;
}

/** Each takes zlib data to a buffer of its own, and checks the Adler-32. */
const RACERS = {
  kernel(chunk: Bytes): Promise<Uint8Array> {
    const { kernel, heap, view, input, output } = loadKernelMemory(chunk, CHUNK_SIZE);
    const length = kernel.inflate(
      input + ZLIB_HEADER_LENGTH,
      chunk.length - ZLIB_HEADER_LENGTH,
      output,
      CHUNK_SIZE,
    );
    if (kernel.adler32(output, length) !== view.getInt32(kernel.inflatedInputEnd()))
      throw new Error("wrong Adler-32");
    return Promise.resolve(heap.slice(output, output + length));
  },
  async stream(chunk: Bytes): Promise<Uint8Array> {
    const { writable, readable } = new DecompressionStream("deflate");
    const writer = writable.getWriter();
    const [output] = await Promise.all([
      new Response(readable).arrayBuffer(),
      writer.write(chunk),
      writer.close(),
    ]);
    return new Uint8Array(output);
  },
};

let chunks: Bytes[] = [];

export function load(base64: string[]): void {
  chunks = base64.map((text) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)));
}

export async function race(racer: keyof typeof RACERS): Promise<Lap> {
  const start = performance.now();
  const outputs = await mapConcurrently(chunks, STREAMS_AT_ONCE, (chunk) => RACERS[racer](chunk));
  const ms = performance.now() - start;
  return { ms, crc: outputs.reduce((crc, bytes) => crc32(bytes, crc), 0) };
}
