import { foldCase } from "../bytes/letter-case.ts";
import type { Work } from "../jobs/work.ts";
import type { LoadedGame } from "./loaded-game.ts";
import { usersOf, type Usage } from "./reference-graph.ts";
import { targetKey, type Target } from "./references.ts";

/** The units and maps that use a target, by themselves or through a weapon, a wreck, a model or a sound category. */
export async function finalUsersOf(loaded: LoadedGame, target: Target, work: Work): Promise<Usage[]> {
  const found = new Map<string, Usage>();
  // It grows as it is walked.
  const waiting = new Map([[targetKey(target), target]]);
  for (const each of waiting.values()) {
    for (const usage of await usersOf(loaded, each, work)) {
      const { owner, name, copy } = usage;
      if (owner === "menu-entry") continue;
      if (owner === "unit" || owner === "map") {
        found.set(foldCase(`${owner}:${name}`), usage);
        continue;
      }
      const { path } = copy.file;
      const next: Target =
        owner === "model"
          ? { kind: "file", path }
          : owner === "sound-category"
            ? { kind: owner, path, name }
            : { kind: owner, name };
      waiting.set(targetKey(next), next);
    }
  }
  return [...found.values()];
}
