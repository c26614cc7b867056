import { HpiError } from "../../bytes/error.ts";
import { addedFindings, checkGame, type CheckResult } from "../../check/check-game.ts";
import type { CheckOptions } from "../../check/finding.ts";
import type { Work } from "../../jobs/work.ts";
import { hasBaseName, mountGame } from "../../layering/mount-game.ts";
import { openArchives } from "../../layering/open-sources.ts";
import { versionFor } from "../../layering/skip-reasons.ts";
import { plannedArchive, type Source } from "../../layering/source.ts";
import { archivesOfMod, looseFilesOfMod, withModArchives, type ModFiles } from "../open/mod-contents.ts";
import { Workspace } from "../workspace.ts";

/** Mounts a mod over the open game as it would be installed, and keeps only the findings that it adds. */
export async function checkMod(
  { game: base }: Workspace,
  { mod, verify }: CheckOptions & { mod: ModFiles },
  work: Work,
): Promise<CheckResult> {
  const opened = await openArchives(archivesOfMod(mod), work.job);
  const added: Source[] = opened.map((source) => ({ ...source, id: `mod ${source.id}` }));
  const { name, copies } = looseFilesOfMod(mod, withModArchives(base, added));
  if (copies.length > 0) {
    const planned = plannedArchive(
      "unpacked",
      name,
      versionFor(base.profile),
      copies.map(({ file }) => file),
    );
    added.push({ ...planned, kind: "archive", isModSource: true });
  }
  if (added.length === 0)
    throw new HpiError(
      "not-found",
      "there is nothing to check: no archive, and no game folder such as units",
      { source: mod.title },
    );

  const mods = [...(base.settings.mods ?? []), ...added.map((source) => source.name)];
  const game = withModArchives(base, added, { ...base.settings, mods });
  const after = await checkGame(game, work, { verify });
  // A mod that takes the place of the game's own .gp3 answers for what that had.
  const kept = base.sources.filter((source) => game.sources.includes(source) || hasBaseName(base, source));
  const before = await checkGame(mountGame(kept, base.settings), work, { verify });

  const hidden = added.flatMap((source) =>
    source.files.flatMap(({ path }) => {
      const winner = game.files.winner(path)?.source;
      return winner && !added.includes(winner) ? path : [];
    }),
  );
  return { ...after, findings: addedFindings(before, after, added), hidden, baseProfile: base.profile };
}
