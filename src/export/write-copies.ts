import { asBadInput } from "../bytes/error.ts";
import { concatBytes, type ByteSink } from "../bytes/source.ts";
import type { Archive, GameFile } from "../formats/hapi/archive.ts";
import { readUndamagedPieces } from "../formats/hapi/pack-pieces.ts";
import { releaseRun } from "../formats/hapi/read-plan.ts";
import { TRAILER } from "../formats/hapi/trailer.ts";
import { DamagedFilesError, verifyFiles } from "../formats/hapi/verify.ts";
import type { Work } from "../jobs/work.ts";
import { forEachBlock, writeChecked } from "./checked-writer.ts";

/** One file, unpacked. */
export async function writeUnpacked(file: GameFile, sink: ByteSink, work: Work): Promise<void> {
  await writeChecked(sink, work.job, async (append) => {
    for await (const pieces of readUndamagedPieces([file], work, "Unpacking")) {
      await append(concatBytes(pieces.map((piece) => piece.bytes)));
      releaseRun(pieces);
    }
  });
}

/** The same bytes, ending in the trailer. A damaged archive is refused: once mounted, it would stop the game. */
export async function writeRepaired(archive: Archive, sink: ByteSink, work: Work): Promise<void> {
  await writeChecked(sink, work.job, async (append) => {
    const { damaged } = await verifyFiles(archive.entries, work);
    if (damaged.length > 0) throw new DamagedFilesError(damaged);
    await forEachBlock(archive.source, work.job, "Copying", append).catch((error: unknown) => {
      throw asBadInput(error).at({ source: archive.name });
    });
    if (!archive.hasTrailer) await append(TRAILER.slice());
  });
}
