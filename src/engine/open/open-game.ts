// The one way from files to a mounted game, for the app, the command, the library and MCP.
import { foldCase } from "../../bytes/letter-case.ts";
import type { Job } from "../../jobs/job.ts";
import { isInstalledGame } from "../../layering/game-root.ts";
import { mountGame } from "../../layering/mount-game.ts";
import {
  inputId,
  openArchives,
  openFolder,
  openSources,
  type InputFile,
  type KnownArchives,
} from "../../layering/open-sources.ts";
import type { Settings } from "../../layering/settings.ts";
import type { ArchiveSource, Source } from "../../layering/source.ts";
import type { CreateOutput } from "../output.ts";
import { Workspace, type GameFolder } from "../workspace.ts";
import { asPacked, looseFilesOfMod, withoutNamesakes } from "./mod-contents.ts";
import type { Mod } from "./open-mod.ts";

/** A game's own folder, or a mod on top of it. */
export interface GamePart
  extends
    Pick<Mod, "title" | "inputs">,
    Pick<GameFolder, "writer" | "isRearranged">,
    Partial<Pick<Mod, "members">> {
  /** Where that is known. Otherwise a single file is an archive if it starts like one. */
  form?: "folder" | "archive";
  /** It stays open although it has no files left, as a folder that follows the disk does. */
  isKept?: boolean;
}

export interface GameOptions {
  settings?: Settings;
  createOutput?: CreateOutput;
  /** It keeps its draft and choices, and what it knows of unchanged archives. A call that fails leaves it as it was. */
  into?: Workspace;
  knownArchives?: KnownArchives;
}

/** A file that a later one of the same name took the place of. */
export interface Replacement {
  old: InputFile;
  by: InputFile;
}

/** The first part is the game's folder, and each other lies on top of those before it. */
export async function openGame(
  parts: readonly GamePart[],
  { settings, createOutput, into, knownArchives }: GameOptions,
  job: Job,
): Promise<{ workspace: Workspace; replaced: Replacement[] }> {
  const workspace = into ?? new Workspace(createOutput, knownArchives);
  const form = parts.at(0)?.form;
  const open = form === "folder" ? openFolder : form === "archive" ? openArchives : openSources;
  const openAll = (all: readonly GamePart[]): Promise<Source[]> =>
    open(layOnTop(all).inputs, job, workspace.knownArchives);
  let sources = await openAll(parts);
  const { packed, rest } = packAddedMods(parts, sources, settings ?? workspace.gameOnDisk.settings);
  if (packed.length > 0) sources = [...withoutNamesakes(await openAll(rest), packed), ...packed];
  const { replaced } = layOnTop(rest);
  if (settings) workspace.choose({ settings });
  workspace.mount(sources, folderOf(parts, new Set(replaced.map(({ old }) => old))));
  return { workspace, replaced };
}

/** One file as an archive, whatever its name and whether or not it is one. */
export async function openLoneArchive(
  file: InputFile,
  job: Job,
): Promise<{ workspace: Workspace; source: ArchiveSource }> {
  const { workspace } = await openGame([{ title: file.path, inputs: [file], form: "archive" }], {}, job);
  return { workspace, source: workspace.loneArchive as ArchiveSource };
}

/** An archive by itself whose directory cannot be read holds nothing to work on. */
export function requireReadable({ loneArchive }: Workspace): void {
  if (loneArchive?.inspection.error) throw loneArchive.inspection.error;
}

/** The game ignores loose units and weapons, so a mod on top of an installed game is mounted as Install would pack it. */
function packAddedMods(
  parts: readonly GamePart[],
  sources: Source[],
  settings: Settings,
): { packed: Source[]; rest: readonly GamePart[] } {
  const [first, ...added] = parts.filter(({ inputs }) => inputs.some(({ onDisc }) => !onDisc));
  if (added.length === 0 || !isInstalledGame(first.inputs.map(({ path }) => path.split("/")[0])))
    return { packed: [], rest: parts };
  const game = mountGame(sources, settings);
  let packed: Source[] = [];
  const rest = parts.map((part) => {
    const own = (added.includes(part) ? (part.members ?? [part]) : []).flatMap((mod) => {
      const loose = looseFilesOfMod(mod, game);
      return loose.copies.length > 0 ? asPacked(mod, loose, game) : [];
    });
    if (own.length === 0) return part;
    packed = [...packed.filter(({ id }) => !own.some((archive) => archive.id === id)), ...own];
    const keys = new Set(own.flatMap(({ files }) => files.map(({ path }) => foldCase(path))));
    return { ...part, inputs: part.inputs.filter(({ path }) => !keys.has(foldCase(path))) };
  });
  return { packed, rest };
}

function layOnTop(parts: readonly GamePart[]): { inputs: InputFile[]; replaced: Replacement[] } {
  let inputs: InputFile[] = [];
  const replaced: Replacement[] = [];
  for (const part of parts) {
    // The game's disk ignores case, so a file takes the place of an earlier part's that differs only in that.
    const later = new Map(
      inputs.length > 0 ? part.inputs.map((input) => [foldCase(inputId(input)), input]) : [],
    );
    const kept = inputs.filter((old) => {
      const by = later.get(foldCase(inputId(old)));
      if (by) replaced.push({ old, by });
      return !by;
    });
    const own = new Map<string, InputFile>();
    for (const input of part.inputs) {
      const old = own.get(inputId(input));
      if (old) replaced.push({ old, by: input });
      own.set(inputId(input), input);
    }
    inputs = [...kept, ...own.values()];
  }
  return { inputs, replaced };
}

function folderOf(parts: readonly GamePart[], replaced: Set<InputFile>): GameFolder | undefined {
  const isInFolder = (input: InputFile): boolean => !input.onDisc;
  const [first, ...added] = parts.filter(
    ({ inputs, form, isKept = form !== undefined }) =>
      isKept || inputs.some((input) => isInFolder(input) && !replaced.has(input)),
  ) as [GamePart?, ...GamePart[]];
  return (
    first && {
      name: first.title,
      files: first.inputs.filter(isInFolder),
      disc: parts.flatMap(({ inputs }) => inputs.filter((input) => !isInFolder(input))),
      added: added
        .flatMap((part) => part.members ?? part)
        .map(({ title, inputs }) => ({
          title,
          inputs: inputs.filter((input) => !replaced.has(input)),
        }))
        .filter(({ inputs }) => inputs.length > 0),
      downloads: parts
        .flatMap((part) => part.members ?? part)
        .filter(({ inputs }) => !isInstalledGame(inputs.map(({ path }) => path.split("/")[0]))),
      isRearranged: first.isRearranged,
      writer: first.isRearranged ? undefined : first.writer,
    }
  );
}
