import { memorySource } from "../../bytes/source.ts";
import { openArchive } from "../../formats/hapi/open-archive.ts";
import { readFile } from "../../formats/hapi/read-files.ts";

/** Every file of an archive, in stored order. */
export async function archiveContents(bytes: Uint8Array, name: string) {
  const { entries } = await openArchive(memorySource(bytes), name);
  const files = [];
  for (const entry of entries) files.push({ source: name, path: entry.path, bytes: await readFile(entry) });
  return files;
}
