import { release } from "../../bytes/release.ts";
import { concatBytes } from "../../bytes/source.ts";
import { inOrder } from "../../jobs/concurrency.ts";
import type { Work } from "../../jobs/work.ts";
import type { GameFile } from "./archive.ts";
import type { PackBatch } from "../../jobs/batches.ts";
import { readPieces, scaledTo } from "./read-files.ts";
import { releaseRun, type Piece } from "./read-plan.ts";
import { redoIfLost } from "./runner.ts";
import { DamagedFilesError, verifyFiles } from "./verify.ts";

export interface PackedPiece extends Piece {
  packed: Uint8Array;
}

export interface PackSettings {
  format: PackBatch["format"];
  smallest?: boolean;
  /** A piece's packed form where it needs no compressing: stored, or a chunk that can be copied. */
  shortcut?: (piece: Piece) => Uint8Array | undefined;
  /** Reshapes each run of pieces before it is packed. What it holds back for a later run, it must copy. */
  regroup?: (pieces: Piece[]) => Piece[];
}

/** Like `readPieces`, but the first damaged file ends it, with an error that lists them all. */
export async function* readUndamagedPieces(
  files: readonly GameFile[],
  work: Work,
  label: string,
): AsyncGenerator<Piece[]> {
  for await (const pieces of readPieces(files, work, { label })) {
    const failed = pieces.find((piece) => piece.error);
    if (failed?.error) {
      const later = await verifyFiles(files.slice(failed.index + 1), work);
      throw new DamagedFilesError([{ file: files[failed.index], error: failed.error }, ...later.damaged]);
    }
    yield pieces;
  }
}

/** Reads and compresses files, several runs at a time, and yields the runs in order. Each is freed at the next. */
export async function* packPieces(
  files: readonly GameFile[],
  packing: PackSettings,
  work: Work,
): AsyncGenerator<PackedPiece[]> {
  const { runner } = scaledTo(files, work);

  async function packRun(pieces: Piece[]): Promise<PackedPiece[]> {
    const ready = pieces.map((piece) => (piece.length === 0 ? piece.bytes : packing.shortcut?.(piece)));
    const plain = pieces.filter((_, place) => !ready[place]).map((piece) => piece.bytes);
    const batch = {
      input: concatBytes(plain),
      lengths: plain.map((bytes) => bytes.length),
      format: packing.format,
      smallest: packing.smallest,
    };
    const { input, output, lengths } =
      plain.length > 0
        ? await runner
            .pack(batch)
            .catch(redoIfLost((inline) => inline.pack({ ...batch, input: concatBytes(plain) })))
        : { ...batch, output: batch.input };
    release(input);
    let [next, offset] = [0, 0];
    return pieces.map((piece, place) => ({
      ...piece,
      packed: ready[place] ?? output.subarray(offset, (offset += lengths[next++])),
    }));
  }

  async function* tasks(): AsyncGenerator<() => Promise<[Piece[], PackedPiece[]]>> {
    for await (const pieces of readUndamagedPieces(files, work, "Packing")) {
      const run = packing.regroup?.(pieces) ?? pieces;
      yield async () => [pieces, await packRun(run)];
    }
  }

  for await (const [read, packed] of inOrder(tasks(), runner.width)) {
    yield packed;
    releaseRun([...read, ...packed]);
    for (const piece of packed) release(piece.packed);
  }
}
