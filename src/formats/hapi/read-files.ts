import { asBadInput, HpiError } from "../../bytes/error.ts";
import { concatBytes, type Bytes } from "../../bytes/source.ts";
import { sumOf } from "../../collections/collections.ts";
import { inOrder } from "../../jobs/concurrency.ts";
import type { Work } from "../../jobs/work.ts";
import { namingFile, type GameFile } from "./archive.ts";
import { checkRecord } from "./entry-layout.ts";
import { fileChecksum } from "./kernel/checksums.ts";
import { LIMITS, requireSize } from "./limits.ts";
import { planReads, releaseRun, type Piece } from "./read-plan.ts";
import { warnOfChecksum } from "./remarks.ts";
import { INLINE_RUNNER, INLINE_WORK } from "./runner.ts";

/** Below this, other threads would only add their start-up time. */
const MIN_THREAD_JOB_BYTES = 4 * 1024 * 1024;

export const CHECKSUM_MISMATCH = "its contents do not match the checksum in the directory";

export interface ReadOptions {
  /** For the progress report. */
  label?: string;
  keepOutput?: boolean;
  /** In place of output. */
  wantsCrcs?: boolean;
  /** The reader is done with each run when it asks for the next, so its bytes are freed then. */
  isPassing?: boolean;
}

/** The same work, kept on this thread where the files are small. */
export function scaledTo(files: readonly GameFile[], work: Work): Work {
  return sumOf(files, (file) => file.size) < MIN_THREAD_JOB_BYTES ? { ...work, runner: INLINE_RUNNER } : work;
}

/** Streams files in order, in runs of pieces, in bounded memory. Damage ends one file, not the stream. */
export async function* readPieces(
  files: readonly GameFile[],
  work: Work = INLINE_WORK,
  {
    label = "Reading",
    wantsCrcs = false,
    keepOutput = !wantsCrcs,
    isPassing = !keepOutput,
  }: ReadOptions = {},
): AsyncGenerator<Piece[]> {
  const { job, runner } = scaledTo(files, work);
  const total = sumOf(files, (file) => file.size);
  let finishedBytes = 0;
  let current = { index: 0, length: 0, checksum: 0 };

  for await (const pieces of inOrder(planReads({ files, runner, keepOutput, wantsCrcs }), runner.width)) {
    const passed: Piece[] = [];
    for (const piece of pieces) {
      if (piece.index < current.index) continue; // the rest of a damaged file
      const file = files[piece.index];
      if (file.archive && file.checksum !== undefined && !piece.error) {
        current.checksum = fileChecksum(piece.bytes, current.length, current.checksum);
        if (piece.last && current.checksum !== file.checksum)
          piece.error = new HpiError("damaged", CHECKSUM_MISMATCH);
      }
      warnOfChecksum(work, file, piece.remark);
      current.length += piece.length;
      if (piece.error) Object.assign(piece, { error: namingFile(piece.error, file), last: true });
      if (piece.last) {
        current = { index: piece.index + 1, length: 0, checksum: 0 };
        finishedBytes += file.size;
      }
      passed.push(piece);
    }
    job.report({ label, done: finishedBytes + current.length, total });
    await job.pause();
    if (passed.length > 0) yield passed;
    if (isPassing) releaseRun(pieces);
  }
}

/** Gives a function that reads the same pieces one at a time. */
export function pieceReader(...args: Parameters<typeof readPieces>): () => Promise<Piece> {
  const runs = readPieces(...args);
  let run: Piece[] = [];
  let next = 0;
  return async () => {
    if (next === run.length) [run, next] = [(await runs.next()).value as Piece[], 0];
    return run[next++];
  };
}

export type FileContents<F> = { file: F; bytes: Bytes; error?: undefined } | { file: F; error: HpiError };

/** Many small files, each whole, at the cost of few reads. Ask in stored order where you can. */
export async function* readWholeFiles<F extends GameFile>(
  files: readonly F[],
  work: Work = INLINE_WORK,
  { label }: Pick<ReadOptions, "label"> = {},
): AsyncGenerator<FileContents<F>> {
  const refusals = files.map(wholeFileFault);
  const accepted = files.filter((_, index) => !refusals[index]);
  const nextPiece = pieceReader(accepted, work, { label });
  for (const [index, file] of files.entries()) {
    let error = refusals[index];
    const parts: Uint8Array[] = [];
    for (let isLast = error !== undefined; !isLast;) {
      const piece = await nextPiece();
      parts.push(piece.bytes);
      ({ error, last: isLast } = piece);
    }
    yield error ? { file, error } : { file, bytes: concatBytes(parts) };
  }
}

export async function readFile(file: GameFile, work: Work = INLINE_WORK): Promise<Bytes> {
  const read = (await readWholeFiles([file], work).next()).value as FileContents<GameFile>;
  if (read.error) throw read.error;
  return read.bytes;
}

function wholeFileFault(file: GameFile): HpiError | undefined {
  try {
    if (file.archive) checkRecord(file);
    requireSize(file.size, LIMITS.wholeFileBytes, "a file that is read into memory");
    return undefined;
  } catch (error) {
    return namingFile(asBadInput(error), file);
  }
}
