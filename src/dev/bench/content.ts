// The real files that are packed and verified.
import { existsSync } from "node:fs";
import { HpiError } from "../../bytes/error.ts";
import { withoutExtension } from "../../bytes/paths.ts";
import { sumOf } from "../../collections/collections.ts";
import { safePaths } from "../../export/safe-paths.ts";
import type { GameFile } from "../../formats/hapi/archive.ts";
import { inspectArchive } from "../../formats/hapi/open-archive.ts";
import type { FileInMemory } from "../../formats/hapi/pack-files.ts";
import { readWholeFiles } from "../../formats/hapi/read-files.ts";
import { inLooseOrder } from "../../layering/sort-order.ts";
import { hasArchiveExtension } from "../../layering/source.ts";
import { listFolder } from "../../node/list-folder.ts";
import { countOf } from "../../wording/format.ts";

/** Less would measure start-up alone. Of more, ten copies would take too long, so the rest is left out. */
const [MIN_BYTES, MAX_BYTES] = [5e6, 110e6];

/** Every file under a folder, with each archive standing for a folder of the files in it. */
export async function loadContent(folder: string): Promise<FileInMemory[]> {
  const advice = "name a game folder or any other with: npm run bench -- --content FOLDER";
  if (!existsSync(folder)) throw new HpiError("not-found", `there is no content at ${folder}; ${advice}`);

  const found: GameFile[] = [];
  for (const file of inLooseOrder(listFolder(folder).files)) {
    if (!hasArchiveExtension(file.path)) found.push(file);
    else
      for (const entry of (await inspectArchive(file.source, file.path)).archive?.entries ?? [])
        found.push({ ...entry, names: undefined, path: `${withoutExtension(file.path)}/${entry.path}` });
  }
  let room = MAX_BYTES;
  const taken = found.filter(({ size }) => size <= room && (room -= size) >= 0);
  const { paths } = safePaths(taken);
  const files: FileInMemory[] = [];
  for await (const read of readWholeFiles(taken)) {
    // A folder named like one of the game's would be opened as a part of a mod, and moved to the top.
    const path = (paths.get(read.file) as string).replaceAll("/", "_/");
    if (!read.error) files.push({ path, bytes: read.bytes });
  }

  const bytes = sumOf(files, (file) => file.bytes.length);
  if (bytes < MIN_BYTES) throw new HpiError("not-found", `${folder} holds under 5 MB; ${advice}`);
  console.log(`  Content: ${countOf(files.length, "file")}, ${(bytes / 1e6).toFixed(1)} MB, from ${folder}`);
  return files;
}
