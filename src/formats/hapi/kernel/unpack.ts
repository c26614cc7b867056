import { sumOf } from "../../../collections/collections.ts";
import { countOf, formatNumber, formatSize } from "../../../wording/format.ts";
import { CHUNK_HEADER_SIZE, CHUNK_SIZE } from "../archive.ts";
import type { AdlerRemark, Span, UnpackBatch, UnpackedBatch } from "../../../jobs/batches.ts";
import { crc32 } from "./checksums.ts";
import { ADLER_LENGTH, CHUNK, CHUNK_MARKER, CHUNK_METHODS, ZLIB_HEADER_LENGTH } from "./chunk-layout.ts";
import { applyCipher, cipherMask } from "./cipher.ts";
import { loadKernelMemory, type KernelMemory } from "./kernel-memory.ts";

interface Outcome {
  fault?: string;
  remark?: AdlerRemark;
}

const SOUND: Outcome = {};

/** The kernel's addresses are signed, so a body and its output must fit well within 2 GB. */
const MAX_CHUNK_BYTES = 512 * 1024 * 1024;

// The codes of assembly/faults.ts.
const TOO_LONG = -2;
const STREAM_FAULTS: Record<number, string> = {
  [-1]: "ends early",
  [-3]: "has a bad block header",
  [-4]: "holds an invalid code",
  [-5]: "refers to bytes before its start",
};

const headerBytes = new Uint8Array(CHUNK_HEADER_SIZE);
const header = new DataView(headerBytes.buffer);
/** For output that is needed only for its CRC. */
const passing = new Uint8Array(CHUNK_SIZE);

/** Checks and unpacks every span. A damaged one leaves zeros in the output, and harms no other. */
export function unpackBatch(batch: UnpackBatch): UnpackedBatch {
  const { input, spans, keepOutput, wantsCrcs } = batch;
  const output = new Uint8Array(keepOutput ? sumOf(spans, (span) => span.unpackedLength) : 0);
  const unpacked: UnpackedBatch = { input, output, crcs: [], faults: [], remarks: [] };
  let offset = 0;
  spans.forEach((span, index) => {
    const length = span.unpackedLength;
    let target = keepOutput ? output.subarray(offset, (offset += length)) : undefined;
    if (wantsCrcs) target ??= length > CHUNK_SIZE ? new Uint8Array(length) : passing.subarray(0, length);
    const { fault, remark } = unpackSpan(batch, span, target);
    if (wantsCrcs && target) unpacked.crcs.push(crc32(target));
    if (fault) unpacked.faults.push({ span: index, reason: fault });
    if (remark) unpacked.remarks.push({ span: index, remark });
  });
  return unpacked;
}

/** A raw deflate stream that unpacks to exactly `length` bytes, or nothing. */
export function inflateRaw(stream: Uint8Array, length: number): Uint8Array | undefined {
  const { kernel, heap, input, output } = loadKernelMemory(stream, length);
  const isWhole = kernel.inflate(input, stream.length, output, length) === length;
  return isWhole ? heap.slice(output, output + length) : undefined;
}

function unpackSpan(batch: UnpackBatch, span: Span, target?: Uint8Array): Outcome {
  const bytes = batch.input.subarray(span.start, span.start + span.length);
  const position = batch.position + span.start;
  const needed = span.isChunk ? span.length : span.unpackedLength;
  if (bytes.length < needed) {
    return {
      fault: `it is cut short: it needs ${countOf(needed, "byte")} and has ${formatNumber(bytes.length)}`,
    };
  }
  if (span.isChunk) return unpackChunk(bytes, position, batch.key, span.unpackedLength, target);
  if (target) {
    target.set(bytes.subarray(0, needed));
    applyCipher(target, position, batch.key);
  }
  return SOUND;
}

function unpackChunk(
  chunk: Uint8Array,
  position: number,
  key: number,
  unpackedLength: number,
  target?: Uint8Array,
): Outcome {
  if (chunk.length < CHUNK_HEADER_SIZE) return { fault: "the chunk is too short to hold its header" };
  for (let index = 0; index < CHUNK_HEADER_SIZE; index++) headerBytes[index] = chunk[index];
  applyCipher(headerBytes, position, key);
  const fault = headerFault(chunk.length - CHUNK_HEADER_SIZE, unpackedLength);
  if (fault) return { fault };

  const length = header.getUint32(CHUNK.bodyLength, true);
  const space = loadKernelMemory(
    chunk.subarray(CHUNK_HEADER_SIZE, CHUNK_HEADER_SIZE + length),
    unpackedLength,
  );
  const { kernel, heap, input, output } = space;
  const mask = cipherMask(key);
  if (mask !== undefined) kernel.applyCipher(input, length, position + CHUNK_HEADER_SIZE, mask);
  const checksum = header.getUint32(CHUNK.checksum, true);
  const sum = kernel.sumBytes(input, length) >>> 0;
  if (sum !== checksum)
    return { fault: `the chunk's checksum is ${hex(checksum)} but its bytes sum to ${hex(sum)}` };
  if (headerBytes[CHUNK.isScrambled]) kernel.unscramble(input, length);

  const decode = headerBytes[CHUNK.method] === CHUNK_METHODS.lz77 ? decodeLz77 : decodeZlib;
  const outcome = decode(space, length, unpackedLength);
  if (!outcome.fault) target?.set(heap.subarray(output, output + unpackedLength));
  return outcome;
}

function headerFault(room: number, unpackedLength: number): string | undefined {
  if (header.getUint32(CHUNK.marker, true) !== CHUNK_MARKER) return "the chunk does not begin with SQSH";
  const method = headerBytes[CHUNK.method];
  if (method !== CHUNK_METHODS.lz77 && method !== CHUNK_METHODS.zlib) {
    return `the chunk's method is ${method}, which is neither LZ77 (1) nor zlib (2)`;
  }
  const bodyLength = header.getUint32(CHUNK.bodyLength, true);
  if (bodyLength > room) {
    return `the chunk declares a body of ${countOf(bodyLength, "byte")} but has room for ${formatNumber(room)}`;
  }
  const declared = header.getUint32(CHUNK.unpackedLength, true);
  if (declared !== unpackedLength) {
    return `the chunk declares ${countOf(declared, "unpacked byte")} but the directory expects ${formatNumber(unpackedLength)}`;
  }
  if (Math.max(bodyLength, declared) > MAX_CHUNK_BYTES) {
    return `the chunk is over the limit of ${formatSize(MAX_CHUNK_BYTES)}`;
  }
  return undefined;
}

function decodeLz77({ kernel, input, output }: KernelMemory, length: number, declared: number): Outcome {
  const result = kernel.decodeLz77(input, length, output, declared);
  return result === declared ? SOUND : { fault: streamFault("LZ77", result, declared) };
}

function decodeZlib(
  { kernel, view, input, output }: KernelMemory,
  length: number,
  declared: number,
): Outcome {
  if (length < ZLIB_HEADER_LENGTH || !isZlibHeader(view.getUint16(input))) {
    return { fault: "the zlib data does not begin with a zlib header" };
  }
  const result = kernel.inflate(input + ZLIB_HEADER_LENGTH, length - ZLIB_HEADER_LENGTH, output, declared);
  if (result !== declared) return { fault: streamFault("zlib", result, declared) };

  const adlerAt = kernel.inflatedInputEnd();
  if (adlerAt + ADLER_LENGTH > input + length)
    return { remark: { message: "the zlib data has no Adler-32", isWarning: false } };
  const stated = view.getUint32(adlerAt);
  const actual = kernel.adler32(output, declared) >>> 0;
  if (stated === actual) return SOUND;
  return {
    remark: {
      message: `the zlib data's Adler-32 is ${hex(stated)} but its bytes give ${hex(actual)}`,
      isWarning: true,
    },
  };
}

/** RFC 1950: deflate, a window of at most 32 KiB, no preset dictionary, and a multiple of 31. */
function isZlibHeader(word: number): boolean {
  return (word & 0x8f20) === 0x0800 && word % 31 === 0;
}

/** `result` is a decoder's: a fault's code, or the length that it reached. */
function streamFault(method: string, result: number, declared: number): string {
  if (result === TOO_LONG) return `it unpacks to more than its declared ${countOf(declared, "byte")}`;
  if (result < 0) return `the ${method} data ${STREAM_FAULTS[result]}`;
  return `it unpacks to ${countOf(result, "byte")}, not its declared ${formatNumber(declared)}`;
}

function hex(value: number): string {
  return `0x${value.toString(16).toUpperCase().padStart(8, "0")}`;
}
