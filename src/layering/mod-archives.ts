// A downloaded mod keeps its archives wherever its author liked, for the player to copy into the game folder.
import { foldCase } from "../bytes/letter-case.ts";
import { baseName, folderOf } from "../bytes/paths.ts";
import { groupBy } from "../collections/collections.ts";
import { mapConcurrently } from "../jobs/concurrency.ts";
import type { Job } from "../jobs/job.ts";
import { countOf, listOf } from "../wording/format.ts";
import type { Root } from "./game-root.ts";
import { openSource, type InputFile } from "./open-sources.ts";
import { inLooseOrder } from "./sort-order.ts";
import { hasArchiveExtension } from "./source.ts";

/** Past this, a download is a collection, and only a shared name makes archives alternatives. */
const MAX_COMPARED = 64;

/** An archive that is left in its subfolder, because another one that is mounted does the same job. */
export interface Alternative {
  path: string;
  /** To prefer, in order to have it mounted. */
  folder: string;
  /** The path that the mounted one came from. */
  rival: string;
}

export interface Gathered {
  files: InputFile[];
  notices: string[];
  alternatives: Alternative[];
}

/** Moves a mod's archives to its top. Of alternatives it takes those in the `preferred` folders, or else the first. */
export async function gatherArchives(
  { files, title, isInstalled }: Root<InputFile>,
  preferred: readonly string[],
  job: Job,
): Promise<Gathered> {
  const archives = isInstalled ? [] : inLooseOrder(files.filter(({ path }) => hasArchiveExtension(path)));
  if (!archives.some(({ path }) => path.includes("/"))) return { files, notices: [], alternatives: [] };

  const byFolder = groupBy(archives, ({ path }) => folderOf(path));
  const rank = (folder: string): number =>
    preferred.includes(folder) ? preferred.indexOf(folder) - preferred.length : folder.split("/").length;
  const contents = await contentsOf(
    byFolder.size > 1 && archives.length <= MAX_COMPARED ? archives : [],
    job,
  );
  const taken = new Map<string, InputFile>();
  const paths = new Map<InputFile, string>();
  const alternatives: Alternative[] = [];

  for (const [folder, own] of [...byFolder].sort(([a], [b]) => rank(a) - rank(b))) {
    const others = contents.size > 0 ? [...taken.values()] : [];
    for (const archive of own) {
      const name = baseName(archive.path);
      const rival =
        taken.get(foldCase(name)) ??
        others.find((other) => areAlike(contents.get(archive), contents.get(other)));
      const path = rival ? (folder || `${title}/`) + name : name;
      paths.set(archive, path);
      if (rival) alternatives.push({ path, folder, rival: rival.path });
      else taken.set(foldCase(name), archive);
    }
  }

  const moved = [...taken.values()].filter(({ path }) => path.includes("/")).map(({ path }) => path);
  const notice = `Mounted ${countOf(moved.length, "archive")} from the subfolders of ${title}: ${listOf(moved)}. The game finds archives only at the top of its folder, so copy ${moved.length === 1 ? "it" : "them"} there to play.`;
  return {
    files: files.map((file) => (paths.has(file) ? { ...file, path: paths.get(file) as string } : file)),
    notices: moved.length > 0 ? [notice] : [],
    alternatives,
  };
}

async function contentsOf(archives: readonly InputFile[], job: Job): Promise<Map<InputFile, Set<string>>> {
  const found = await mapConcurrently(archives, 16, async (archive) => {
    await job.pause();
    return [archive, new Set((await openSource(archive)).files.map(({ path }) => foldCase(path)))] as const;
  });
  return new Map(found);
}

/** Most of the paths of each are the other's too. Two maps can share all their scenery and still be two maps. */
function areAlike(a = new Set<string>(), b = new Set<string>()): boolean {
  const [onlyA, onlyB] = [[...a].filter((path) => !b.has(path)), [...b].filter((path) => !a.has(path))];
  const areOtherMaps = [onlyA, onlyB].every((own) => own.some((path) => path.startsWith("maps/")));
  return !areOtherMaps && onlyA.length * 2 < a.size && onlyB.length * 2 < b.size;
}
