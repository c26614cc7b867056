// A folder or a file that a command or a program names, which is one thing where a drop may be many.
import { HpiError } from "../../bytes/error.ts";
import { isZipLike } from "../../bytes/other-formats.ts";
import { startsLikeArchive } from "../../formats/hapi/open-archive.ts";
import type { Job } from "../../jobs/job.ts";
import { findGameRoot, isInstalledGame } from "../../layering/game-root.ts";
import type { InputFile } from "../../layering/open-sources.ts";
import { hasArchiveExtension } from "../../layering/source.ts";
import type { CreateOutput } from "../output.ts";
import type { GamePart } from "./open-game.ts";
import { openMod, type Mod } from "./open-mod.ts";

export interface NamedInput {
  name: string;
  isFolder: boolean;
  /** With paths from the folder's top, or the one file under its own name. The disc's are among them. */
  files: InputFile[];
}

export interface NamedPart extends GamePart, Pick<Mod, "outputs"> {
  /** What was moved or left out, in sentences. */
  notices: string[];
}

/** As the app opens it when it is dropped. With `mustBeWhole`, a damaged zip is an error too. */
export async function readAsMod(
  { name, isFolder, files }: NamedInput,
  createOutput: CreateOutput,
  job: Job,
  mustBeWhole = true,
): Promise<NamedPart> {
  const [own, disc] = [false, true].map((isDisc) => files.filter(({ onDisc = false }) => onDisc === isDisc));
  const dropped = isFolder ? own.map((file) => ({ ...file, path: `${name}/${file.path}` })) : own;
  const { messages, alternatives, ...mod } = await openMod(dropped, {}, createOutput, job);
  const failure = messages.find(({ tone, refused }) => refused ?? (mustBeWhole && tone === "error"));
  if (failure) throw new HpiError(failure.refused ? "not-an-archive" : "damaged", failure.text);
  return {
    ...mod,
    title: mod.title || name,
    inputs: [...mod.inputs, ...disc],
    form: "folder",
    notices: [
      ...messages.flatMap(({ text, details = [] }) => [text, ...details.map((line) => `  ${line}`)]),
      ...alternatives.map(
        ({ path, rival }) => `${path} looks like an alternative to ${rival}, so it is left out.`,
      ),
    ],
  };
}

/** A game folder, an archive, or a mod's zip or folder. With `isGameFolder`, a folder is never taken for a mod's. */
export async function readAsGame(
  input: NamedInput,
  createOutput: CreateOutput,
  job: Job,
  isGameFolder = false,
): Promise<NamedPart> {
  const { name, isFolder, files } = input;
  if (isFolder ? !isGameFolder && isUnpackedDownload(files) : await isPackedDownload(files[0]))
    return readAsMod(input, createOutput, job, false);
  const root = isFolder ? findGameRoot(files, name) : undefined;
  const notices = root?.notices.length
    ? [`${name} holds no archives or game folders. Did you mean its subfolder ${root.title}?`]
    : [];
  return { title: name, inputs: files, form: isFolder ? "folder" : "archive", outputs: [], notices };
}

/** No game would find any of its archives. */
function isUnpackedDownload(files: readonly InputFile[]): boolean {
  const paths = files.filter(({ onDisc }) => !onDisc).map(({ path }) => path);
  const archives = paths.filter(hasArchiveExtension);
  return (
    archives.length > 0 &&
    archives.every((path) => path.includes("/")) &&
    !isInstalledGame(paths.map((path) => path.split("/")[0]))
  );
}

async function isPackedDownload({ path, source }: InputFile): Promise<boolean> {
  return isZipLike(path) && !(await startsLikeArchive(source));
}
