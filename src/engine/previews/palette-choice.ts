import { parsePalette, type Palette } from "../../formats/pal/palette.ts";
import type { Work } from "../../jobs/work.ts";
import { choosePalette, type PaintRequest, type PaletteChoice } from "./palettes.ts";
import { fileParser } from "./preview-files.ts";
import type { CopyRef, Workspace } from "../workspace.ts";

export function paletteInUse(
  { game }: Workspace,
  { kept }: Pick<PaintRequest, "kept">,
  work: Work,
): Promise<PaletteChoice> {
  return choosePalette(game, kept, work);
}

export function paletteFile(workspace: Workspace, { ref }: { ref: CopyRef }, work: Work): Promise<Palette> {
  return fileParser(parsePalette)(workspace.copy(ref).file, work);
}
