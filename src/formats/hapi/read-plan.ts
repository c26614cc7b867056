// Turns a list of files into tasks of a megabyte or two: neighbouring entries share one read and one
// trip to the runner, and a large file is spread over many.
import { asBadInput, HpiError } from "../../bytes/error.ts";
import { release } from "../../bytes/release.ts";
import type { Bytes } from "../../bytes/source.ts";
import { inOrder } from "../../jobs/concurrency.ts";
import { CHUNK_SIZE, type Archive, type ArchiveEntry, type GameFile, type PlainFile } from "./archive.ts";
import { checkRecord, extentsOf, likelyLength, tableLength } from "./entry-layout.ts";
import type { AdlerRemark, Runner, Span } from "../../jobs/batches.ts";
import { INLINE_RUNNER, redoIfLost } from "./runner.ts";

const READ_SIZE = 16 * CHUNK_SIZE;
/** Output that is not kept takes no memory, and is bounded only so that a batch ends soon. */
const [BATCH_OUTPUT, UNKEPT_BATCH_OUTPUT] = [2 * READ_SIZE, 6 * READ_SIZE];
const PLAIN_FILES_AT_ONCE = 64;
/** Small archives whose reads are asked for together can share one round trip. The next lot is read meanwhile. */
const ARCHIVES_AT_ONCE = 16;
/** Less is unpacked sooner than it is sent to another thread. */
const MIN_THREAD_BATCH_BYTES = 4 * CHUNK_SIZE;
const NO_BYTES = new Uint8Array(0);

/**
 * Up to 64 KiB of a file, starting at a multiple of that. Every file ends in exactly one piece that is
 * `last`; for a damaged file that piece has the `error`.
 */
export interface Piece {
  /** The file's place in the list that was asked for. */
  index: number;
  length: number;
  /** Empty where output was not asked for. */
  bytes: Uint8Array;
  /** Stands in for `bytes` where CRCs were asked for. A piece that has its bytes anyway has none. */
  crc?: number;
  last: boolean;
  error?: HpiError;
  remark?: AdlerRemark;
  /** The version 1 chunk that it came from, still ciphered. */
  chunk?: { bytes: Uint8Array; position: number };
}

/** For a whole run that its reader is done with. No two runs share a buffer. */
export function releaseRun(pieces: readonly Piece[]): void {
  for (const { bytes, chunk } of pieces) {
    release(bytes);
    release(chunk?.bytes);
  }
}

export type ReadTask = () => Promise<Piece[]>;

export interface ReadPlan {
  files: readonly GameFile[];
  runner: Runner;
  keepOutput: boolean;
  wantsCrcs: boolean;
}

export async function* planReads(plan: ReadPlan): AsyncGenerator<ReadTask> {
  const { files } = plan;

  /** Each plans some stretches of files, one for each source, as far as their first tasks. */
  function* steps() {
    for (let start = 0, end = 0; start < files.length;) {
      const stretches: (AsyncGenerator<ReadTask> | Generator<ReadTask>)[] = [];
      for (; start < files.length && stretches.length < ARCHIVES_AT_ONCE; start = end) {
        const { archive } = files[start];
        while (end < files.length && files[end].archive === archive) end++;
        stretches.push(
          archive ? planEntries(plan, archive, start, end) : planPlainFiles(files as PlainFile[], start, end),
        );
      }
      yield () => Promise.all(stretches.map(async (tasks) => ({ first: await tasks.next(), rest: tasks })));
    }
  }

  for await (const begun of inOrder(steps(), 2)) {
    for (const { first, rest } of begun) {
      if (!first.done) yield first.value;
      yield* rest;
    }
  }
}

function emptyPiece(index: number, error?: HpiError): Piece {
  return { index, length: 0, bytes: NO_BYTES, last: true, error };
}

function splitIntoPieces(index: number, bytes: Uint8Array, endsFile: boolean): Piece[] {
  return Array.from({ length: Math.max(1, Math.ceil(bytes.length / CHUNK_SIZE)) }, (_, part) => {
    const piece = bytes.subarray(part * CHUNK_SIZE, (part + 1) * CHUNK_SIZE);
    return {
      index,
      length: piece.length,
      bytes: piece,
      last: endsFile && (part + 1) * CHUNK_SIZE >= bytes.length,
    };
  });
}

function* planPlainFiles(files: readonly PlainFile[], start: number, end: number): Generator<ReadTask> {
  let reads: ReadTask[] = [];
  let total = 0;
  function take(): ReadTask {
    const taken = reads;
    [reads, total] = [[], 0];
    return async () => (await Promise.all(taken.map((read) => read()))).flat();
  }

  for (let index = start; index < end; index++) {
    const { source, size } = files[index];
    for (let offset = 0; offset === 0 || offset < size; offset += READ_SIZE) {
      const length = Math.min(READ_SIZE, size - offset);
      reads.push(() =>
        source.read(offset, length).then(
          (bytes) => splitIntoPieces(index, bytes, offset + length === size),
          (error: unknown) => [emptyPiece(index, asBadInput(error))],
        ),
      );
      total += length;
      if (total >= READ_SIZE || reads.length >= PLAIN_FILES_AT_ONCE) yield take();
    }
  }
  if (reads.length > 0) yield take();
}

async function* planEntries(
  plan: ReadPlan,
  archive: Archive,
  start: number,
  end: number,
): AsyncGenerator<ReadTask> {
  const entries = plan.files as readonly ArchiveEntry[];
  // Version 2's checksum is over the unpacked file, so even verifying needs the output.
  const keepOutput = plan.keepOutput || archive.version === 2;
  const mostOutput = keepOutput ? BATCH_OUTPUT : UNKEPT_BATCH_OUTPUT;
  let held = { position: 0, bytes: NO_BYTES };
  let batch = new EntryBatch(keepOutput);

  const holds = (offset: number, length: number): boolean =>
    offset >= held.position && offset + length <= held.position + held.bytes.length;

  /** Ends the batch. It gets the held bytes themselves if they are done with, and a copy otherwise. */
  function* flush(releaseHeld: boolean): Generator<ReadTask> {
    if (batch.pieces.length > 0) {
      yield batch.toTask(plan, archive, releaseHeld ? held.bytes : held.bytes.slice(), held.position);
    }
    batch = new EntryBatch(keepOutput);
    if (releaseHeld) held = { position: 0, bytes: NO_BYTES };
  }

  /** Reads a range, and as much after it as this entry and the next ones are likely to need. */
  async function hold(position: number, length: number, index: number): Promise<void> {
    const furthest = Math.min(position + READ_SIZE, archive.source.size);
    let reach = position + length;
    for (let next = index; next < end && reach < furthest; next++) {
      const entry = entries[next];
      if (next > index && entry.size > 0 && (entry.offset < position || entry.offset >= furthest)) break;
      if (entry.size > 0) reach = Math.max(reach, Math.min(entry.offset + likelyLength(entry), furthest));
    }
    held = { position, bytes: await archive.source.read(position, reach - position) };
  }

  for (let index = start; index < end; index++) {
    const entry = entries[index];
    try {
      checkRecord(entry);
      const tableSize = tableLength(entry);
      if (tableSize > 0 && !holds(entry.offset, tableSize)) {
        yield* flush(true);
        await hold(entry.offset, tableSize, index);
      }
      const tableStart = entry.offset - held.position;
      const extents = extentsOf(entry, held.bytes.subarray(tableStart, tableStart + tableSize));
      if (extents.length === 0) batch.pieces.push(emptyPiece(index));

      for (const extent of extents) {
        const { offset, length, unpackedLength, isChunk } = extent;
        if (!holds(offset, length)) {
          yield* flush(true);
          await hold(offset, length, index);
        } else if (batch.outputLength >= mostOutput) yield* flush(false);
        const span = { start: offset - held.position, length, unpackedLength, isChunk };
        batch.add(index, span, extent === extents[extents.length - 1]);
      }
    } catch (error) {
      batch.pieces.push(emptyPiece(index, asBadInput(error)));
    }
  }
  yield* flush(true);
}

/** Pieces that wait for the spans of one stretch of an archive to be unpacked. */
class EntryBatch {
  readonly pieces: Piece[] = [];
  outputLength = 0;
  private readonly spans: Span[] = [];
  private readonly pieceOfSpan: Piece[] = [];

  constructor(private readonly keepOutput: boolean) {}

  add(index: number, span: Span, last: boolean): void {
    const piece = { index, length: span.unpackedLength, bytes: NO_BYTES, last };
    this.pieces.push(piece);
    this.pieceOfSpan.push(piece);
    this.spans.push(span);
    this.outputLength += span.unpackedLength;
  }

  toTask(plan: ReadPlan, { key, version, source }: Archive, input: Bytes, position: number): ReadTask {
    const { spans, pieces, pieceOfSpan, keepOutput } = this;
    const runner = this.outputLength < MIN_THREAD_BATCH_BYTES ? INLINE_RUNNER : plan.runner;
    return async () => {
      if (spans.length === 0) return pieces;
      const wantsCrcs = plan.wantsCrcs && !keepOutput;
      const [batch, inputLength] = [{ input, position, key, spans, keepOutput, wantsCrcs }, input.length];
      const unpacked = await runner
        .unpack(batch)
        .catch(
          redoIfLost(async (inline) =>
            inline.unpack({ ...batch, input: await source.read(position, inputLength) }),
          ),
        );
      unpacked.crcs.forEach((crc, span) => (pieceOfSpan[span].crc = crc));
      for (const { span, reason } of unpacked.faults)
        pieceOfSpan[span].error = new HpiError("damaged", reason);
      for (const { span, remark } of unpacked.remarks) pieceOfSpan[span].remark = remark;
      if (!keepOutput || version === 2 || !spans.some(({ isChunk }) => isChunk)) release(unpacked.input);
      if (!keepOutput) return pieces;

      let offset = 0;
      spans.forEach(({ start, length, unpackedLength, isChunk }, span) => {
        const piece = pieceOfSpan[span];
        piece.bytes = unpacked.output.subarray(offset, (offset += unpackedLength));
        if (isChunk && version === 1) {
          piece.chunk = { bytes: unpacked.input.subarray(start, start + length), position: position + start };
        }
      });
      return version === 1 ? pieces : pieces.flatMap(splitLongPiece);
    };
  }
}

function splitLongPiece(piece: Piece): Piece[] {
  if (piece.error || piece.length <= CHUNK_SIZE) return [piece];
  const parts = splitIntoPieces(piece.index, piece.bytes, piece.last);
  parts[0].remark = piece.remark;
  return parts;
}
