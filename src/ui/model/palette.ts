// The palette for folders that have none.
import type { KeptPalette } from "../bridge/platform.ts";
import { reportStoring } from "./known-folders.ts";
import type { PageModel } from "./page-model.ts";
import type { State } from "./state.ts";

export function keptColours({ preferences }: State): number[] | undefined {
  return preferences.palette?.colours;
}

/** No palette forgets the one that is kept. */
export function keepPalette(model: PageModel, palette?: KeptPalette): void {
  model.prefer({ palette });
  const storing = model.platform.storage.save("palette", palette);
  if (palette?.isChosen) reportStoring(model, storing);
  else storing.catch(() => undefined);
}

/** Keeps the open folder's palette, unless the user chose one. The example's would make real art look wrong. */
export async function rememberPalette(model: PageModel): Promise<void> {
  const { drops } = model.folder;
  if (drops.some(({ isExample }) => isExample)) return;
  const { origin, colours, copy } = await model.call("paletteInUse", {});
  if (
    origin === "files" &&
    copy &&
    model.folder.drops === drops &&
    !model.state.preferences.palette?.isChosen
  )
    keepPalette(model, { name: copy.sourceName, colours: [...colours], isChosen: false });
}
