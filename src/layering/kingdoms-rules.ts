// Which copy of a path Kingdoms uses. Both analyses of its program say the newest; kbot says the last by name.
import { extensionOf } from "../bytes/paths.ts";
import { unixNow } from "../bytes/unix-time.ts";
import { groupBy } from "../collections/collections.ts";
import type { MergedFile } from "./merged-files.ts";
import type { MountedGame } from "./mount-game.ts";
import type { Profile } from "./profiles.ts";
import type { Settings } from "./settings.ts";
import type { Copy, Source } from "./source.ts";

export const KINGDOMS_RULES = ["date", "name"] as const;
export type KingdomsRule = (typeof KINGDOMS_RULES)[number];

/** In the order that they load. */
export const KINGDOMS_EXTENSIONS = { date: ["hpi", "ufo"], name: ["hpi", "ccx", "gp3", "ufo"] } as const;

/** The rule that decides in this game, if it is Kingdoms. */
export function kingdomsRuleOf(profile: Profile, { rule }: Settings): KingdomsRule | undefined {
  return profile.game === "kingdoms" ? rule : undefined;
}

/** The copies come in the mount order of `rule`, and leave with its winner first. */
export function applyRule(merged: MergedFile, rule: KingdomsRule): void {
  if (merged.copies.length < 2) return;
  const mounted = [...groupBy(merged.copies, (copy) => copy.source).values()];
  // Each rule mounts the archives in the opposite order to the other.
  const reversed = mounted.toReversed().sort(([a], [b]) => placeRank(a.source) - placeRank(b.source));
  const [byName, inLoadOrder] = rule === "name" ? [mounted, reversed] : [reversed, mounted];
  const byDate = inLoadOrder.toSorted(
    ([a], [b]) => dateRank(a.source) - dateRank(b.source) || dateOf(b) - dateOf(a),
  );
  const [chosen, other] = rule === "name" ? [byName, byDate] : [byDate, byName];
  merged.copies = chosen.flat();
  if (other[0] !== chosen[0]) merged.rivalWinner = other[0][0];
}

/** Loose files beat every archive, and the disc is the last resort, whatever the dates. */
function placeRank({ kind, onDisc }: Source): number {
  return kind === "loose" ? 0 : onDisc ? 2 : 1;
}

function dateRank(source: Source): number {
  const isMounted =
    source.kind === "loose" || KINGDOMS_EXTENSIONS.date.some((each) => each === extensionOf(source.name));
  return isMounted ? placeRank(source) : 3;
}

function dateOf({ file, source }: Copy): number {
  return file.date ?? source.date ?? 0;
}

/** The earliest date with which a new copy of a path beats every packed one. It is 0 where dates do not decide. */
export function winningDate({ profile, files }: MountedGame, path: string): number {
  const copies = profile.game === "kingdoms" ? (files.find(path)?.copies ?? []) : [];
  return Math.max(0, ...copies.map((copy) => (copy.source.kind === "loose" ? 0 : dateOf(copy) + 1)));
}

/** Now, unless the game has a copy of the path that was made on a faster clock. */
export function dateOfEdit(game: MountedGame, path: string): number {
  return Math.max(unixNow(), winningDate(game, path));
}
