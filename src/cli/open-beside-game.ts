import type { Workspace } from "../engine/workspace.ts";
import type { Work } from "../jobs/work.ts";
import { DEFAULT_SETTINGS } from "../layering/settings.ts";
import type { Source } from "../layering/source.ts";
import { openGame } from "./open-game.ts";

/** A game whose palette, textures and scripts serve files that are not its own. */
export async function openBesideGame(folder: string, own: readonly Source[], work: Work): Promise<Workspace> {
  const { workspace } = await openGame(folder, DEFAULT_SETTINGS, work);
  for (const source of own) workspace.addUnmounted(source);
  return workspace;
}
