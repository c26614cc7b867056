import type { Bytes } from "../../../bytes/source.ts";
import { sumOf } from "../../../collections/collections.ts";
import { CHUNK_HEADER_SIZE } from "../archive.ts";
import type { PackBatch, PackedBatch } from "../../../jobs/batches.ts";
import {
  ADLER_LENGTH,
  CHUNK,
  CHUNK_MARKER,
  CHUNK_METHODS,
  CHUNK_VERSION,
  ZLIB_HEADER_LENGTH,
} from "./chunk-layout.ts";
import { loadKernelMemory, type KernelMemory } from "./kernel-memory.ts";

/** Deflate with a 32 KiB window, at the default level. */
const ZLIB_HEADER = 0x789c;

/** Packs each piece by itself: its output depends on no other. */
export function packBatch({ input, lengths, format, smallest = false }: PackBatch): PackedBatch {
  const output = new Uint8Array(sumOf(lengths, maxPacked));
  let read = 0;
  let written = 0;
  const packedLengths = lengths.map((length) => {
    const space = loadKernelMemory(input.subarray(read, (read += length)), maxPacked(length));
    const packedLength =
      format === "deflate"
        ? space.kernel.deflate(space.input, length, space.output, false)
        : packChunk(space, length, format, smallest);
    output.set(space.heap.subarray(space.output, space.output + packedLength), written);
    written += packedLength;
    return packedLength;
  });
  // Not a copy: a worker that makes no garbage stays small.
  return { input, output: output.subarray(0, written), lengths: packedLengths };
}

/** A sound, deciphered chunk as we would write it: scrambled, with its checksum and nothing after it. */
export function sealChunk(chunk: Uint8Array): Bytes {
  const space = loadKernelMemory(chunk);
  const { kernel, heap, view, input } = space;
  const bodyLength = view.getUint32(input + CHUNK.bodyLength, true);
  if (CHUNK_HEADER_SIZE + bodyLength > chunk.length)
    throw new RangeError("Only a whole chunk can be sealed.");
  if (heap[input + CHUNK.isScrambled]) kernel.unscramble(input + CHUNK_HEADER_SIZE, bodyLength);
  seal(space, input, bodyLength);
  return heap.slice(input, input + CHUNK_HEADER_SIZE + bodyLength);
}

/** The worst case is LZ77's: a tag bit for every byte. */
function maxPacked(length: number): number {
  return length + Math.ceil(length / 8) + 64;
}

function packChunk(
  space: KernelMemory,
  length: number,
  method: keyof typeof CHUNK_METHODS,
  smallest: boolean,
): number {
  const { kernel, view, input, output } = space;
  const body = output + CHUNK_HEADER_SIZE;
  const bodyLength =
    method === "lz77"
      ? kernel[smallest ? "encodeSmallestLz77" : "encodeLz77"](input, length, body)
      : encodeZlib(space, length, body, smallest);
  view.setUint32(output + CHUNK.marker, CHUNK_MARKER, true);
  view.setUint8(output + CHUNK.method, CHUNK_METHODS[method]);
  view.setUint32(output + CHUNK.bodyLength, bodyLength, true);
  view.setUint32(output + CHUNK.unpackedLength, length, true);
  seal(space, output, bodyLength);
  return CHUNK_HEADER_SIZE + bodyLength;
}

function encodeZlib(
  { kernel, view, input }: KernelMemory,
  length: number,
  body: number,
  smallest: boolean,
): number {
  view.setUint16(body, ZLIB_HEADER);
  const stream = body + ZLIB_HEADER_LENGTH;
  const adlerOffset =
    ZLIB_HEADER_LENGTH +
    (smallest ? kernel.deflateSmallest(input, length, stream) : kernel.deflate(input, length, stream, true));
  view.setInt32(body + adlerOffset, kernel.adler32(input, length));
  return adlerOffset + ADLER_LENGTH;
}

/** Scrambles the plain body of the chunk at address `chunk`, and completes its header. */
function seal({ kernel, view }: KernelMemory, chunk: number, bodyLength: number): void {
  kernel.scramble(chunk + CHUNK_HEADER_SIZE, bodyLength);
  view.setUint8(chunk + CHUNK.version, CHUNK_VERSION);
  view.setUint8(chunk + CHUNK.isScrambled, 1);
  view.setInt32(chunk + CHUNK.checksum, kernel.sumBytes(chunk + CHUNK_HEADER_SIZE, bodyLength), true);
}
