import type { Bytes } from "../bytes/source.ts";
import { readWholeFiles } from "../formats/hapi/read-files.ts";
import { repairTdf } from "../formats/tdf/edit-tdf.ts";
import { readBuildMenus } from "../game/build-menus.ts";
import { readTextFiles, type TextFile } from "../game/documents.ts";
import { textFilesOf, type LoadedGame } from "../game/loaded-game.ts";
import { readMaps } from "../game/maps.ts";
import { withoutProgress, type Work } from "../jobs/work.ts";
import type { Copy } from "../layering/source.ts";
import { firstSyntaxError } from "./syntax-causes.ts";

/** Every file that the game parses, as far as that is known. */
export async function parsedFilesOf(loaded: LoadedGame, work: Work): Promise<TextFile[]> {
  const { pages } = await readBuildMenus(loaded, work);
  const read = new Set(pages.map(({ copy }) => copy));
  const screens = await screensInUse(
    replacedScreens(loaded).filter((copy) => !read.has(copy)),
    loaded,
    work,
  );
  return [...textFilesOf(loaded), ...pages, ...screens, ...(await readMaps(loaded, work))];
}

/** We have no list of the screens that the game opens, such as MAINMENU.GUI. A mod's copy of one that it ships is taken for one. */
function replacedScreens({ game: { files, profile }, isOfficial }: LoadedGame): Copy[] {
  return files.listing(
    ({ key, copies }) =>
      key.endsWith(".gui") &&
      !isOfficial(copies[0].source) &&
      copies.some(({ source }) => isOfficial(source)),
    profile.folders.guis,
  );
}

/** Where the game's own copy has a fatal mistake, as SCORE.GUI does, the game cannot be reading that screen. */
async function screensInUse(
  copies: Copy[],
  { game, isOfficial }: LoadedGame,
  work: Work,
): Promise<TextFile[]> {
  const originals = copies.map(
    (copy) => game.files.find(copy.file.path)?.copies.find(({ source }) => isOfficial(source)) ?? copy,
  );
  const isUnread = (await readTextFiles(originals, work)).map(({ document }) =>
    document.problems.some(({ severity }) => severity === "fatal"),
  );
  return readTextFiles(
    copies.filter(({ file }, index) => !isUnread[index] && !/\/score\.gui$/i.test(file.path)),
    work,
  );
}

/** The corrected text of those files whose every mistake has a plain correction. */
export async function repairedTexts(files: readonly TextFile[], work: Work): Promise<Map<Copy, Bytes>> {
  const faulty = new Map(
    files.filter(({ document }) => firstSyntaxError(document)).map(({ copy }) => [copy.file, copy]),
  );
  const repaired = new Map<Copy, Bytes>();
  for await (const read of readWholeFiles([...faulty.keys()], withoutProgress(work))) {
    const bytes = read.error ? undefined : repairTdf(read.bytes);
    if (bytes) repaired.set(faulty.get(read.file) as Copy, bytes);
    await work.job.pause();
  }
  return repaired;
}
