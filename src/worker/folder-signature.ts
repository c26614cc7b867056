// Browsers store these, so the same files must give the same signature in every later release.
import { crc32 } from "../formats/hapi/kernel/checksums.ts";
import { isInGameFolder } from "../layering/game-names.ts";
import { MANY_FILES } from "../layering/game-root.ts";
import { knownTotalOf } from "../layering/lazy-files.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { hasArchiveExtension } from "../layering/source.ts";

function hashOf(files: readonly InputFile[], isByPath: boolean): string {
  const lines = files.map((file) => (isByPath ? file.path : `${file.path}:${file.size}:${file.date ?? 0}`));
  return `${lines.length}-${crc32(new TextEncoder().encode(lines.sort().join()))}`;
}

/**
 * "ARCHIVES/LOOSE". The first part is of all the files where there is no archive, and is all that storage format 2
 * has. The second leaves out saved games and the like, which change with play.
 */
export function signatureOf(inputs: readonly InputFile[]): string {
  const own = inputs.filter(({ onDisc }) => !onDisc);
  const archives = own.filter(({ path }) => hasArchiveExtension(path));
  const loose = own.filter(({ path }) => isInGameFolder(path));
  // Of very many loose files, only the paths are known yet.
  const isMany = own.length > MANY_FILES || knownTotalOf(own) === undefined;
  return `${archives.length > 0 ? hashOf(archives, false) : hashOf(own, isMany)}/${hashOf(loose, isMany)}`;
}
