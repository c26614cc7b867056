// The one rule for whether a target may be written. docs/reference/command.md states it for users.
import { existsSync } from "node:fs";
import { basename, dirname, join, normalize, resolve, sep } from "node:path";
import { HpiError } from "../bytes/error.ts";
import type { ByteSource } from "../bytes/source.ts";
import { openGame } from "../engine/open/open-game.ts";
import { inspectArchive } from "../formats/hapi/open-archive.ts";
import { isIgnoredWhenLoose } from "../game/definition-files.ts";
import type { Job } from "../jobs/job.ts";
import { isBaseArchiveName, isGameFolder } from "../layering/game-names.ts";
import { isInstalledGame } from "../layering/game-root.ts";
import { isProgramFile } from "../layering/installed-program.ts";
import type { MountedGame } from "../layering/mount-game.ts";
import type { Settings } from "../layering/settings.ts";
import { hasArchiveExtension } from "../layering/source.ts";
import { countOf } from "../wording/format.ts";
import { caselessSpelling, namesIn } from "./caseless-finder.ts";
import { realPath } from "./disk-paths.ts";
import { realPathsOf, statOf } from "./file-source.ts";
import { listFolder } from "./list-folder.ts";
import { fileAt } from "./open-from-disk.ts";

export interface WritePermissions {
  /** The user allows replacing what is there. */
  force?: boolean;
  /** What is being read, and is not held whole by the result. Not even `force` replaces it. */
  keep?: readonly ByteSource[];
}

export interface FilePermissions extends WritePermissions {
  /** The result is a new build of a mod, so it replaces a mod's archive without `force`. */
  isRebuild?: boolean;
}

/** What a file at a target's path makes of it. "taken" is what only `force` changes. */
export function judgeExisting(
  place: string,
  force: boolean | undefined,
  kept: ReadonlySet<string>,
): "replace" | "taken" | "source" {
  if (existsSync(place) && kept.has(realPath(place))) return "source";
  return force ? "replace" : "taken";
}

export const SOURCE_REFUSAL = "it is one of the sources, and would be lost; choose another target";

/** The path to write one file to, or an error that says why it may not be written. */
export async function allowedFile(
  target: string,
  { force, keep = [], isRebuild }: FilePermissions,
): Promise<string> {
  if (target.endsWith("/") || target.endsWith(sep))
    throw new HpiError("bad-option", "the target must name a file, not a folder", { path: target });
  const path = spelledAsOnDisk(target);
  if (!existsSync(path)) return path;
  const refusal = (reason: string): HpiError => new HpiError("write-failed", reason, { path });
  const stats = statOf(path);
  if (!stats.isFile())
    throw refusal(
      `it is ${stats.isDirectory() ? "a folder" : "a device or a pipe"}, so a file cannot replace it`,
    );
  const verdict = judgeExisting(path, force, realPathsOf(keep));
  if (verdict === "source") throw refusal(SOURCE_REFUSAL);
  const obstacle = verdict === "taken" && (isRebuild ? await whyNoModArchive(path) : "it exists already");
  if (obstacle) throw refusal(`${obstacle}, and only --force replaces it`);
  return path;
}

/** The game takes MOD.UFO and mod.ufo for one file, and UNITS and units for one folder, so no twin is written. */
function spelledAsOnDisk(target: string): string {
  const [spelling, parent, name] = [caselessSpelling(), dirname(target), basename(target)];
  const folder = isGameFolder(basename(parent))
    ? join(dirname(parent), spelling(dirname(parent), basename(parent)))
    : parent;
  const path = join(folder, spelling(folder, name));
  return path === normalize(target) ? target : path;
}

async function whyNoModArchive(path: string): Promise<string | undefined> {
  const isGamesOwn = (place: string): boolean =>
    isBaseArchiveName(basename(place)) && isInstalledGameAt(dirname(place));
  if ([path, realPath(path)].some(isGamesOwn)) return "it is one of the installed game's own archives";
  const { version } = await inspectArchive(fileAt(path).source, path);
  return version ? undefined : "it is not an archive";
}

/**
 * Refuses to unpack unit and weapon files into a game, which ignores them and lets them hide the packed ones.
 * `source` is a game folder that the files come from, whatever it holds.
 */
export async function requireHarmlessAsLoose(
  paths: readonly string[],
  target: string,
  { force, source, settings }: { force?: boolean; source?: string; settings: Settings },
  job: Job,
): Promise<void> {
  if (force) return;
  const place = existsSync(target) ? realPath(target) : resolve(target);
  // The target may be the game's folder of units itself.
  for (const [folder, prefix] of [
    [place, ""],
    [dirname(place), `${basename(place)}/`],
  ]) {
    const isSource = source !== undefined && realPath(source) === folder;
    if (!isSource && !isInstalledGameAt(folder)) continue;
    const game = await gameAt(folder, settings, job);
    const ignored = paths.filter((path) => isIgnoredWhenLoose(prefix + path, game.profile));
    if (ignored.length === 0 || game.layers.every(({ group }) => group === "loose")) continue;
    throw new HpiError(
      "write-failed",
      `this would put ${countOf(ignored.length, "loose unit or weapon file")} in a game folder, such as ${ignored[0]}. The game ignores such files, but they still hide the packed ones, so it would lose those units and weapons. Nothing was written. Choose another folder, or add --force`,
      { path: target },
    );
  }
}

export function isInstalledGameAt(folder: string): boolean {
  return isInstalledGame(namesIn(folder));
}

/** What the archives and the program at the top of a folder make of it. */
export async function gameAt(folder: string, settings: Settings, job: Job): Promise<MountedGame> {
  const inputs = listFolder(folder, { topOnly: true }).files.filter(
    ({ path }) => hasArchiveExtension(path) || isProgramFile(path),
  );
  return (await openGame([{ title: folder, inputs, form: "folder" }], { settings }, job)).workspace.game;
}
