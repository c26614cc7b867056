import { HpiError, ignoringBadInput } from "../../bytes/error.ts";
import { greyPalette, parsePalette, type Palette } from "../../formats/pal/palette.ts";
import { parsePcxPalette } from "../../formats/pcx/pcx.ts";
import { PALETTE_PATH } from "../../game/art-paths.ts";
import { cachedAsync } from "../../jobs/result-cache.ts";
import { withoutProgress, type Work } from "../../jobs/work.ts";
import type { MountedGame } from "../../layering/mount-game.ts";
import { viewOfCopy, type CopyView } from "../views.ts";
import type { CopyRef } from "../workspace.ts";
import { fileParser } from "./preview-files.ts";

const MAX_PICTURES_TRIED = 16;

/** What every operation that paints is given. */
export interface PaintRequest {
  ref: CopyRef;
  /** The 768 numbers of a palette that the user chose, or that was remembered from another folder. */
  kept?: number[];
}

export interface PaletteChoice {
  colours: Palette;
  origin: "files" | "kept" | "unit picture" | "greys";
  /** Where it was read from, if from the open files. */
  copy?: CopyView;
}

const ownPalette = cachedAsync(findPalette);

/** The best palette that is to be had. A lone mod seldom has the game's, but its unit pictures come close. */
export async function choosePalette(
  game: MountedGame,
  kept: PaintRequest["kept"],
  work: Work,
): Promise<PaletteChoice> {
  const own = await ownPalette(game, withoutProgress(work));
  return kept && own.origin !== "files" ? { colours: Uint8Array.from(kept), origin: "kept" } : own;
}

/** For art that goes into the game, where a palette that is only close would put wrong colours. */
export async function requireTruePalette(
  game: MountedGame,
  kept: PaintRequest["kept"],
  work: Work,
): Promise<Palette> {
  const { colours, origin } = await choosePalette(game, kept, work);
  if (origin === "files" || origin === "kept") return colours;
  throw new HpiError(
    "not-found",
    "The game's palette, palettes/palette.pal, is not among the files, and the colours would be a guess. Open the base game too, which has it; with the command, give its folder to --game.",
  );
}

async function findPalette({ files, profile }: MountedGame, work: Work): Promise<PaletteChoice> {
  const copy = files.winner(PALETTE_PATH);
  const colours = copy && (await ignoringBadInput(() => fileParser(parsePalette)(copy.file, work)));
  if (colours) return { colours, origin: "files", copy: viewOfCopy(copy) };

  const pictures = files.under(profile.folders.unitpics);
  for (const { copies } of pictures.filter(({ key }) => key.endsWith(".pcx")).slice(0, MAX_PICTURES_TRIED)) {
    const borrowed = await ignoringBadInput(() => fileParser(parsePcxPalette)(copies[0].file, work));
    if (borrowed) return { colours: borrowed, origin: "unit picture", copy: viewOfCopy(copies[0]) };
  }
  return { colours: greyPalette(), origin: "greys" };
}
