// The parts of the library that need no open game.
import { memorySink, type Bytes } from "../bytes/source.ts";
import { withFormatFor } from "../export/pack-format.ts";
import type { PlainFile } from "../formats/hapi/archive.ts";
import { writeArchive, type PackOptions } from "../formats/hapi/write-archive.ts";
import type { Work } from "../jobs/work.ts";

export { INLINE_RUNNER } from "../formats/hapi/runner.ts";
export { setTdfField } from "../formats/tdf/edit-tdf.ts";
export { parseTdfAsGame } from "../formats/tdf/tdf.ts";

/** An archive in memory, with the files in the order given. */
export async function packInMemory(files: PlainFile[], options: PackOptions, work: Work): Promise<Bytes> {
  const archive = await writeArchive({ files }, memorySink(), await withFormatFor(files, options), work);
  return archive.read(0, archive.size);
}
