// A file's bytes for the command, the library and MCP.
import type { Bytes } from "../../bytes/source.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import { contentsOf } from "../../formats/hapi/entry-source.ts";
import { readPieces } from "../../formats/hapi/read-files.ts";
import type { Work } from "../../jobs/work.ts";

export { readFile } from "../../formats/hapi/read-files.ts";

/** Piece by piece, so that no size is too large. */
export async function* streamFile(file: GameFile, work: Work): AsyncGenerator<Uint8Array> {
  for await (const pieces of readPieces([file], work)) {
    for (const { bytes, error } of pieces) {
      if (error) throw error;
      yield bytes;
    }
  }
}

export function readPart(
  file: GameFile,
  start: number,
  end: number,
  { onChecksumWarning }: Work,
): Promise<Bytes> {
  return contentsOf(file, onChecksumWarning).read(start, end - start);
}
