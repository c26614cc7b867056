// The game's files in formats that other programs read.
import { gafFolderFiles } from "../../art/gaf-folder.ts";
import { gifFrames, writeGif } from "../../art/gaf-pictures.ts";
import { asBadInput } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { extensionOf, withoutExtension } from "../../bytes/paths.ts";
import { blobSource, memorySource, type Bytes } from "../../bytes/source.ts";
import { sumOf } from "../../collections/collections.ts";
import { safeName } from "../../export/safe-paths.ts";
import { writeZip } from "../../export/write-zip.ts";
import { drawLines, glyphLines } from "../../formats/fnt/fnt.ts";
import { limitedFrames } from "../../formats/gaf/gaf-work.ts";
import { withFileInErrors, type GameFile } from "../../formats/hapi/archive.ts";
import { requireSize } from "../../formats/hapi/limits.ts";
import { writeTextPalette } from "../../formats/pal/write-palette.ts";
import { writeText } from "../../formats/tdf/write-tdf.ts";
import { gafContents } from "../../game/gaf-files.ts";
import { withoutProgress, type Work } from "../../jobs/work.ts";
import type { Copy } from "../../layering/source.ts";
import { choosePalette, type PaintRequest } from "../previews/palettes.ts";
import { readAllAnimations } from "../previews/preview-files.ts";
import { copiesInScope, type Scope } from "../files/scope.ts";
import { refTo, type Workspace } from "../workspace.ts";
import { font, paletteFile, pcxPicture, png, sound, withEntry } from "../previews/art-previews.ts";
import { mapPng } from "../previews/map-previews.ts";
import { modelGltf } from "./model-files.ts";
import type { Saved } from "../export/saving.ts";
import { scriptSource } from "../scripts/scripts.ts";

const MAX_CONVERTED_BYTES = 2 ** 30;
const INDEXED_EXTENSIONS = ["gaf", "tnt", "sct", "3do"];

export interface ConvertOptions extends Pick<PaintRequest, "kept"> {
  animations?: "frames" | "gif";
}

/** `ending` takes the place of the file's extension. One that starts with a slash is in a folder of the file's name. */
export interface Converted {
  ending: string;
  contents: Bytes | Blob;
}

type Converter = (
  workspace: Workspace,
  request: PaintRequest & ConvertOptions,
  work: Work,
) => Promise<Converted[]>;

const single =
  (ending: string, convert: (...given: Parameters<Converter>) => Promise<Bytes | Blob>): Converter =>
  async (...given) => [{ ending, contents: await convert(...given) }];

const map = single(".png", async (workspace, request, work) => {
  const overlays = { heights: false, water: false, features: true };
  return (await mapPng(workspace, { ...request, overlays }, work)).blob;
});

const animations: Converter = async (workspace, { ref, kept, animations: form }, work) => {
  const { file } = workspace.copy(ref);
  const [entries, contents] = [await readAllAnimations(file, work), gafContents(file, work)];
  const { colours } = await choosePalette(workspace.game, kept, work);
  const files: Converted[] = [];
  await withFileInErrors(file, async () => {
    if (form === "gif") {
      const drawn = entries.filter(({ frames }) => frames.some(({ width, height }) => width * height > 0));
      const limited = await limitedFrames(contents, drawn.flatMap(gifFrames));
      for (const entry of drawn)
        files.push({
          ending: `/${safeName(`${entry.name}.gif`)}`,
          contents: await writeGif(limited, entry, colours),
        });
    } else
      for await (const each of gafFolderFiles(contents, entries, colours, (picture) =>
        png(workspace, { picture }),
      ))
        files.push({ ending: `/${each.path}`, contents: each.contents });
  });
  return files;
};

/** By extension. */
export const CONVERTERS = new Map<string, Converter>(
  Object.entries({
    pcx: single(".png", async (workspace, request, work) =>
      png(workspace, { picture: await pcxPicture(workspace, request, work) }),
    ),
    fnt: single(".png", async (workspace, request, work) => {
      const glyphs = await font(workspace, request, work);
      return png(workspace, { picture: drawLines(glyphs, glyphLines(glyphs)) });
    }),
    tnt: map,
    sct: map,
    gaf: animations,
    taf: animations,
    "3do": single(".glb", modelGltf),
    cob: single(".bos", async (...given) => writeText((await scriptSource(...given)).text)),
    wav: single(".wav", async (...given) => (await sound(...given)).wav),
    pal: single(".gpl", async (...given) => writeTextPalette(await paletteFile(...given), "gimp")),
  }),
);

export function convertedFile(path: string, contents: Bytes | Blob): GameFile {
  const source = contents instanceof Blob ? blobSource(contents) : memorySource(contents);
  return { path, size: source.size, source };
}

/** A sentence, where the colours of these files are not the game's. */
export async function paletteWarning(
  { game }: Workspace,
  paths: string[],
  { kept }: ConvertOptions,
  work: Work,
): Promise<string[]> {
  if (!paths.some((path) => INDEXED_EXTENSIONS.includes(extensionOf(path)))) return [];
  const { origin, copy } = await choosePalette(game, kept, work);
  if (origin === "greys") return ["The game's palette is not among the files, so the art is in greys."];
  return origin === "unit picture"
    ? [`The game's palette is not among the files, so the palette of ${copy?.path ?? ""} is used.`]
    : [];
}

/** A file of another kind stays as it is, and so does one that cannot be converted, which is named. */
export async function convertCopies(
  workspace: Workspace,
  copies: readonly Copy[],
  options: ConvertOptions,
  work: Work,
): Promise<{ files: GameFile[]; warnings: string[]; unconverted: number }> {
  const paths = copies.map(({ file }) => file.path);
  const [files, taken] = [new Array<GameFile>(), new Set(paths.map(foldCase))];
  const warnings = await paletteWarning(workspace, paths, options, work);
  const before = warnings.length;
  let size = 0;
  for (const [done, copy] of copies.entries()) {
    const { path } = copy.file;
    work.job.report({ label: "Converting", done, total: copies.length });
    await work.job.pause();
    const results = await CONVERTERS.get(extensionOf(path))?.(
      workspace,
      { ...options, ref: refTo(copy) },
      withoutProgress(work),
    ).catch((error: unknown) => {
      warnings.push(`${path} is left as it is: ${asBadInput(error).reason}.`);
    });
    if (!results?.length) files.push(copy.file);
    else taken.delete(foldCase(path));
    // As where a COB has its BOS beside it.
    const isTaken = results?.some(({ ending }) => taken.has(foldCase(withoutExtension(path) + ending)));
    const made = (results ?? []).map(({ ending, contents }) =>
      convertedFile((isTaken ? path : withoutExtension(path)) + ending, contents),
    );
    size += sumOf(made, (file) => file.size);
    requireSize(size, MAX_CONVERTED_BYTES, "what is converted in one go");
    for (const file of made) taken.add(foldCase(files[files.push(file) - 1].path));
  }
  return { files, warnings, unconverted: warnings.length - before };
}

export async function saveConverted(
  workspace: Workspace,
  { scope, name, ...options }: ConvertOptions & { scope: Scope; name: string },
  work: Work,
): Promise<Saved & { warnings: string[] }> {
  const copies = await copiesInScope(workspace, scope, work);
  const { files, warnings } = await convertCopies(workspace, copies, options, work);
  const output = await workspace.createOutput(sumOf(files, ({ size }) => size));
  const renamed = await writeZip(files, output, work);
  return { name: safeName(name), blob: await output.toBlob(), renamed, warnings };
}

export async function animationGif(
  workspace: Workspace,
  request: PaintRequest & { entry: number },
  work: Work,
): Promise<Blob> {
  return new Blob([await withEntry(workspace, request, work, writeGif)]);
}
