// Writes the benchmark's input, and checks its output.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { foldCase } from "../../bytes/letter-case.ts";
import { memorySource } from "../../bytes/source.ts";
import type { Method } from "../../formats/hapi/archive.ts";
import { openArchive } from "../../formats/hapi/open-archive.ts";
import { packFiles, type FileInMemory } from "../../formats/hapi/pack-files.ts";
import { readWholeFiles } from "../../formats/hapi/read-files.ts";
import { writeArchive } from "../../formats/hapi/write-archive.ts";
import { replaceFile } from "../../node/file-sink.ts";
import { fileAt } from "../../node/open-from-disk.ts";

export function writeFolder(folder: string, files: readonly FileInMemory[]): string {
  for (const { path, bytes } of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

/** An archive of several copies of the files, each in a folder of its own. They are compressed only once. */
export async function writeCopies(
  path: string,
  files: readonly FileInMemory[],
  count: number,
  method: Method,
): Promise<void> {
  const { entries } = await openArchive(memorySource(await packFiles(files, { method })), "content");
  const copies = Array.from({ length: count }, (_, copy) =>
    entries.map((entry) => ({ ...entry, path: `copy${copy}/${entry.path}` })),
  );
  await replaceFile(path, (sink) => writeArchive({ files: copies.flat() }, sink, { method }));
}

/** Throws unless the archive holds these files, byte for byte, and no others. */
export async function requireSameFiles(archive: string, expected: readonly FileInMemory[]): Promise<void> {
  const unseen = new Map(expected.map(({ path, bytes }) => [foldCase(path), bytes]));
  for await (const read of readWholeFiles((await openArchive(fileAt(archive).source, archive)).entries)) {
    if (read.error) throw read.error;
    const key = foldCase(read.file.path);
    const wanted = unseen.get(key);
    assert(wanted && Buffer.compare(wanted, read.bytes) === 0, `${archive} holds a wrong ${key}`);
    unseen.delete(key);
  }
  assert.equal(unseen.size, 0, `${archive} lacks files`);
}
