import { extensionOf } from "../../bytes/paths.ts";
import { byteOrderKey, foldCase, raiseCase } from "../../bytes/text.ts";
import type { Game } from "../../layering/mount-game.ts";
import { DRAFT_ID, type Source } from "../../layering/source.ts";

/** From the highest priority to the lowest. */
const GROUPS = ["gp3", "ccx", "ufo", "hpi"];
/** "!" is the first character in the game's order that a name can well start with. */
const PREFIXES = ["0", ...Array.from({ length: 32 }, (_, index) => "!".repeat(index + 1))];
const FIX_GROUPS = ["ufo", "ccx"];
const NAMES = FIX_GROUPS.flatMap((extension) => PREFIXES.map((prefix) => `${prefix}-fix.${extension}`));

export interface Naming {
  /** The name to keep if it wins; the draft's by default. */
  wish?: string;
  /** Files that lie where the fix is going, though they are not open. */
  inUse?: readonly string[];
}

export function isFixArchiveName(name: string): boolean {
  return NAMES.includes(foldCase(name));
}

/** Whether a .ufo or .ccx of this name would mount above an archive. */
function mountsAbove(name: string, rival: Source): boolean {
  const [own, other] = [name, rival.name].map((each) => GROUPS.indexOf(extensionOf(each)));
  return own === other ? byteOrderKey(raiseCase(name)) < byteOrderKey(raiseCase(rival.name)) : own < other;
}

/** The archives that have any of these paths. The draft is none of them, since the fix goes into it. */
export function rivalsFor({ files }: Game, paths: readonly string[]): Source[] {
  const sources = new Set(
    paths.flatMap((path) => files.find(path)?.copies.map(({ source }) => source) ?? []),
  );
  return [...sources].filter(({ kind, id }) => kind !== "loose" && id !== DRAFT_ID);
}

/** The first archive that no fix archive could mount above. */
export function unbeatable(rivals: readonly Source[]): Source | undefined {
  return rivals.find((rival) => !mountsAbove(NAMES[NAMES.length - 1], rival));
}

/** A name that mounts above all the rivals: `wish` if it does, and else one that no archive has yet. */
export function winningName(game: Game, rivals: readonly Source[], { wish, inUse = [] }: Naming): string {
  const open = game.sources.flatMap(({ id, name }) => (id === DRAFT_ID ? [] : name));
  const taken = new Set([...open, ...inUse].map(foldCase));
  const names = [...(wish ? [wish] : []), ...NAMES.filter((name) => !taken.has(name))];
  const wins = (name: string): boolean =>
    !name.includes("/") &&
    FIX_GROUPS.includes(extensionOf(name)) &&
    rivals.every((rival) => mountsAbove(name, rival));
  return names.find(wins) ?? NAMES[NAMES.length - 1];
}
