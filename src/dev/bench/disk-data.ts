// Writes the benchmark's input, and checks its output.
import { unzipSync } from "fflate";
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { foldCase } from "../../bytes/letter-case.ts";
import { memorySource } from "../../bytes/source.ts";
import type { ArchiveEntry, GameFile, Method } from "../../formats/hapi/archive.ts";
import { openArchive, startsLikeArchive } from "../../formats/hapi/open-archive.ts";
import { packFiles, type FileInMemory } from "../../formats/hapi/pack-files.ts";
import { readWholeFiles } from "../../formats/hapi/read-files.ts";
import { writeArchive } from "../../formats/hapi/write-archive.ts";
import { replaceFile } from "../../node/file-sink.ts";
import { listFolder } from "../../node/list-folder.ts";
import { fileAt } from "../../node/open-from-disk.ts";
import { copiesOf } from "./content.ts";

export function writeFolder(folder: string, files: readonly FileInMemory[]): string {
  for (const { path, bytes } of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

/** Entries that can be written many times over at the cost of copying their chunks. */
export async function packedOnce(files: readonly FileInMemory[], method: Method): Promise<ArchiveEntry[]> {
  return (await openArchive(memorySource(await packFiles(files, { method })), "content")).entries;
}

export async function writeEntries(path: string, files: GameFile[], method: Method): Promise<string> {
  await replaceFile(path, (sink) => writeArchive({ files }, sink, { method }));
  return path;
}

/** An archive of `copiesOf(files, count)`, with the key 0xBF. */
export async function writeCopies(
  path: string,
  files: readonly FileInMemory[],
  count: number,
  method: Method,
): Promise<string> {
  return writeEntries(path, copiesOf(await packedOnce(files, method), count), method);
}

/** Throws unless the folder, zip or archive holds these files, byte for byte, and no others. */
export async function requireSameFiles(place: string, expected: readonly FileInMemory[]): Promise<void> {
  const unseen = new Map(expected.map(({ path, bytes }) => [foldCase(path), bytes]));
  for await (const { path, bytes } of filesIn(place)) {
    const wanted = unseen.get(foldCase(path));
    assert(wanted && Buffer.compare(wanted, bytes) === 0, `${place} holds a wrong ${path}`);
    unseen.delete(foldCase(path));
  }
  assert.equal(unseen.size, 0, `${place} lacks files`);
}

async function* filesIn(place: string): AsyncGenerator<FileInMemory> {
  const stats = statSync(place);
  if (stats.isFile() && !(await startsLikeArchive(fileAt(place).source))) {
    for (const [path, bytes] of Object.entries(unzipSync(readFileSync(place)))) yield { path, bytes };
    return;
  }
  const files: GameFile[] = stats.isDirectory()
    ? listFolder(place).files
    : (await openArchive(fileAt(place).source, place)).entries;
  for await (const read of readWholeFiles(files)) {
    if (read.error) throw read.error;
    yield { path: read.file.path, bytes: read.bytes };
  }
}
