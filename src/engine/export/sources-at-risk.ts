// Which of the open files a result must not be written over, because it does not hold what they do.
import type { ByteSource } from "../../bytes/source.ts";
import { isInGameFolder } from "../../layering/game-names.ts";
import type { Source } from "../../layering/source.ts";
import { Workspace } from "../workspace.ts";

/** The archives, and the loose files that the game reads, but for the archives that `isHeld` by the result. */
export function sourcesAtRisk(
  { game }: Workspace,
  isHeld: (archive: Source) => boolean = () => false,
): ByteSource[] {
  return game.sources.flatMap((source) => {
    if (source.kind !== "loose") return isHeld(source) ? [] : (source.inspection?.archive?.source ?? []);
    return source.files.flatMap((file) =>
      "source" in file && isInGameFolder(file.path, game.profile) ? file.source : [],
    );
  });
}
