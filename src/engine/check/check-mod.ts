import { HpiError } from "../../bytes/error.ts";
import { foldCase } from "../../bytes/letter-case.ts";
import { extensionOf } from "../../bytes/paths.ts";
import { addedFindings, checkGame, type CheckResult } from "../../check/check-game.ts";
import type { CheckOptions } from "../../check/finding.ts";
import type { Work } from "../../jobs/work.ts";
import { freeWinningName, mountsAbove, topRival } from "../../layering/archive-names.ts";
import { isInGameFolder, isSystemFile } from "../../layering/game-names.ts";
import { hasBaseName, mountGame } from "../../layering/mount-game.ts";
import { versionFor } from "../../layering/skip-reasons.ts";
import { plannedArchive, type Source } from "../../layering/source.ts";
import type { Workspace } from "../workspace.ts";

/**
 * Mounts a mod over the open game, in place of any archives of its names, and keeps only the findings that it adds.
 * Its loose files count as packed into `stem`.ufo, or under whatever name it takes to win their paths.
 */
export async function checkMod(
  { game: base }: Workspace,
  { mod, stem, verify }: CheckOptions & { mod: readonly Source[]; stem: string },
  work: Work,
): Promise<CheckResult & { unpacked?: Source }> {
  const loose = mod
    .flatMap(({ kind, files }) => (kind === "loose" ? files : []))
    .filter(({ path }) => !path.split("/").some(isSystemFile));
  const archives = mod
    .filter(({ kind }) => kind !== "loose")
    .map((source) => ({ ...source, id: `mod ${source.id}` }));
  const paths = loose.map(({ path }) => path).filter((path) => isInGameFolder(path, base.profile));
  if (archives.length + paths.length === 0)
    throw new HpiError(
      "not-found",
      "there is nothing to check: no archive, and no game folder such as units",
      { source: stem },
    );
  const ownName = `${stem}.ufo`;
  const replaced = [...archives.map(({ name }) => name), ...(paths.length > 0 ? [ownName] : [])].map(
    foldCase,
  );
  const kept = base.sources.filter(
    ({ onDisc, name }) => onDisc === true || !replaced.includes(foldCase(name)),
  );
  const others = mountGame(
    [...kept, ...archives].filter(({ name }) => extensionOf(name) !== "gp3"),
    { ...base.settings, profile: base.profile },
  );
  const rival = topRival(others, paths);
  const name = mountsAbove(ownName, rival, base.profile)
    ? ownName
    : (freeWinningName(others, stem, rival) ?? ownName);
  const unpacked: Source | undefined =
    paths.length > 0
      ? { ...plannedArchive("unpacked", name, versionFor(base.profile), loose), kind: "archive" }
      : undefined;
  const added = [...archives, ...(unpacked ? [unpacked] : [])];
  const names = added.map((source) => foldCase(source.name));
  const settings = { ...base.settings, mods: [...(base.settings.mods ?? []), ...names] };
  const after = await checkGame(mountGame([...kept, ...added], settings), work, { verify });
  // A mod that takes the place of the game's own .gp3 answers for what that had.
  const before = await checkGame(
    mountGame(
      base.sources.filter((source) => kept.includes(source) || hasBaseName(base, source)),
      base.settings,
    ),
    work,
    { verify },
  );
  const { files } = after.loaded.game;
  const hidden = added.flatMap((source) =>
    source.files.flatMap(({ path }) => {
      const winner = files.winner(path)?.source;
      return winner && !added.includes(winner) ? path : [];
    }),
  );
  return { ...after, findings: addedFindings(before, after, added), hidden, unpacked };
}
