import type { Work } from "../../formats/hapi/runner.ts";
import { parsePalette, type Palette } from "../../formats/pal/palette.ts";
import { choosePalette, type Painting, type PaletteChoice } from "../previews/palettes.ts";
import { parsing } from "../previews/preview-files.ts";
import type { CopyRef, Workspace } from "../workspace.ts";

export function paletteInUse(
  { game }: Workspace,
  { kept }: Pick<Painting, "kept">,
  work: Work,
): Promise<PaletteChoice> {
  return choosePalette(game, kept, work);
}

export function paletteFile(workspace: Workspace, { ref }: { ref: CopyRef }, work: Work): Promise<Palette> {
  return parsing(parsePalette)(workspace.copy(ref).file, work);
}
