// The files that put a unit on a builder's menu.
import { fitPicture } from "../../art/fit-picture.ts";
import { BUTTON_SIDE, BUTTON_TICKS, buttonStates, toGameColours } from "../../art/game-colours.ts";
import { ignoringBadInput } from "../../bytes/error.ts";
import type { Bytes } from "../../bytes/source.ts";
import { writeGaf } from "../../formats/gaf/write-gaf.ts";
import { readFile } from "../../formats/hapi/read-files.ts";
import { parsePcx } from "../../formats/pcx/pcx.ts";
import { numbered, writeTdf } from "../../formats/tdf/write-tdf.ts";
import { MAX_ENTRIES_PER_FILE, type MenuSlot } from "../../game/build-menus.ts";
import { findButtonArt } from "../../game/button-art.ts";
import { entryDraftsOf } from "../../game/gaf-files.ts";
import type { LoadedGame } from "../../game/loaded-game.ts";
import { withoutProgress, type Work } from "../../jobs/work.ts";

/** With MENU=0, it is for the computer alone. */
export interface NewEntry extends MenuSlot {
  name: string;
}

/** As few files as hold these entries, named after `stem`. `isFree` is by default whether no source has the path. */
export function downloadFiles(
  { game }: LoadedGame,
  stem: string,
  entries: NewEntry[],
  isFree = (path: string): boolean => !game.files.find(path),
): { path: string; bytes: Bytes }[] {
  const files: { path: string; bytes: Bytes }[] = [];
  for (let number = 1; files.length * MAX_ENTRIES_PER_FILE < entries.length; number++) {
    const path = `${game.profile.folders.download}/${stem}${number > 1 ? `_${number}` : ""}.tdf`;
    const first = files.length * MAX_ENTRIES_PER_FILE;
    const sections = entries
      .slice(first, first + MAX_ENTRIES_PER_FILE)
      .map(({ builder, menu, button, name }) => ({
        UNITMENU: builder,
        MENU: menu,
        BUTTON: button,
        UNITNAME: name,
      }));
    if (isFree(path)) files.push({ path, bytes: writeTdf(numbered("MENUENTRY", sections, 1)) });
  }
  return files;
}

/** A gadget file for `name`, with the button of `original`, or else one made from its picture. */
export async function buttonFile(
  loaded: LoadedGame,
  original: string,
  name: string,
  work: Work,
): Promise<Bytes | undefined> {
  const art = await findButtonArt(loaded, original, work);
  const [entry] = (art &&
    (await ignoringBadInput(() => entryDraftsOf(art.file, work, (each) => each === art.listing)))) ?? [
    undefined,
  ];
  if (entry) return writeGaf([{ ...entry, name }]);
  const file = loaded.game.files.winner(`${loaded.game.profile.folders.unitpics}/${original}.pcx`)?.file;
  const picture =
    file && (await ignoringBadInput(async () => parsePcx(await readFile(file, withoutProgress(work)))));
  const palette = picture?.palette;
  if (!picture || !palette) return undefined;
  const states = buttonStates(fitPicture(picture, { width: BUTTON_SIDE, height: BUTTON_SIDE }, "crop"));
  return writeGaf([
    { name, frames: states.map((each) => toGameColours(each, { palette })), ticks: BUTTON_TICKS },
  ]);
}
