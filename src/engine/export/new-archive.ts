// Archives that are made from files in memory: a fix, a bulk edit, a clone.
import type { ByteSink, ByteSource } from "../../bytes/source.ts";
import { plainFile, type FileInMemory } from "../../formats/hapi/pack-files.ts";
import { writeArchive } from "../../formats/hapi/write-archive.ts";
import type { Work } from "../../jobs/work.ts";

export interface NewArchiveFiles {
  files: readonly FileInMemory[];
  format: "v1" | "v2";
}

export function packInto(
  sink: ByteSink,
  { files, format }: NewArchiveFiles,
  work: Work,
): Promise<ByteSource> {
  return writeArchive({ files: files.map(plainFile) }, sink, { format }, work);
}
