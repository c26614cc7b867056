import { asBadInput, HpiError } from "../../bytes/error.ts";
import { concatBytes, type Bytes } from "../../bytes/source.ts";
import { sumOf } from "../../collections/collections.ts";
import { inOrder } from "../../jobs/concurrency.ts";
import type { Work } from "../../jobs/work.ts";
import { namingFile, withFileInErrors, type GameFile } from "./archive.ts";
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

export type FileContents<F> = { file: F; bytes: Bytes; error?: undefined } | { file: F; error: HpiError };

interface WholeFileOptions {
  label?: string;
  /** Saves a copy, but a file's bytes then last only until more are asked for. */
  borrow?: boolean;
}

/** Many small files, each whole, at the cost of few reads. Ask in stored order where you can. */
export async function* readWholeFiles<F extends GameFile>(
  files: readonly F[],
  work: Work = INLINE_WORK,
  options: WholeFileOptions = {},
): AsyncGenerator<FileContents<F>> {
  for await (const run of readWholeFileRuns(files, work, options)) yield* run;
}

/** The same, with all the files that one read completes, which is quicker where there are thousands. */
export async function* readWholeFileRuns<F extends GameFile>(
  files: readonly F[],
  work: Work,
  { borrow, label }: WholeFileOptions,
): AsyncGenerator<FileContents<F>[]> {
  const refusals = files.map(wholeFileFault);
  let next = 0;
  function addRefused(run: FileContents<F>[]): FileContents<F>[] {
    for (let error; (error = refusals.at(next)); next++) run.push({ file: files[next], error });
    return run;
  }

  const accepted = files.filter((_, index) => !refusals[index]);
  let parts: Uint8Array[] = [];
  yield addRefused([]);
  for await (const pieces of readPieces(accepted, work, { label, isPassing: true })) {
    const run: FileContents<F>[] = [];
    for (const { bytes, last, error } of pieces) {
      parts.push(bytes);
      if (!last) continue;
      const file = files[next++];
      run.push(
        error
          ? { file, error }
          : { file, bytes: borrow && parts.length === 1 ? (bytes as Bytes) : concatBytes(parts) },
      );
      parts = [];
      addRefused(run);
    }
    yield run;
    // A file that goes on in the next run outlasts this one's buffer.
    const going = pieces.length - 1 - pieces.findLastIndex(({ last }) => last);
    if (going > 0) parts.push(concatBytes(parts.splice(-going)));
  }
}

export function readFile(file: GameFile, work: Work = INLINE_WORK): Promise<Bytes> {
  return withFileInErrors(file, async () => {
    const fault = wholeFileFault(file);
    if (fault) throw fault;
    const parts: Uint8Array[] = [];
    for await (const pieces of readPieces([file], work)) {
      for (const { bytes, error } of pieces) {
        if (error) throw error;
        parts.push(bytes);
      }
    }
    return concatBytes(parts);
  });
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
