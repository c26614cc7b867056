import type { MergedFile } from "../layering/merged-files.ts";
import { layerOf, type MountedGame } from "../layering/mount-game.ts";
import { definitionKindOf, isIgnoredLoose } from "./definition-files.ts";

/** What else a player should know of a path's winner. */
export function remarksOn(game: MountedGame, { key, copies, rivalWinner }: MergedFile): string[] {
  const [{ source, file }] = copies;
  const remarks: string[] = [];
  if (isIgnoredLoose(game, copies[0])) {
    const hides = copies.length > 1 ? ", though it still hides the packed copy" : "";
    remarks.push(
      `The stock game ignores a loose ${definitionKindOf(key, game.profile) ?? ""} file${hides}. Pack it into an archive. This rests on published analyses.`,
    );
  }
  if (file.size === 0 && copies.length > 1)
    remarks.push("The winner is empty, and still hides the copies below it.");
  if (layerOf(game, source)?.group === "browsed") {
    remarks.push(`${source.name} is open for browsing only: the game would not mount it.`);
  }
  if (rivalWinner) {
    const otherRule = game.settings.rule === "name" ? "date" : "name";
    remarks.push(
      `The two Kingdoms rules disagree here: by ${otherRule}, ${rivalWinner.source.name} would win.`,
    );
  }
  return remarks;
}
