// The one rule for naming a part. It keeps its name unless something different has that, and then it gets a number.
import { ignoringBadInput } from "../../bytes/error.ts";
import { foldCase, isSameName } from "../../bytes/letter-case.ts";
import { folderOf } from "../../bytes/paths.ts";
import type { LoadedGame } from "../../game/loaded-game.ts";
import { usersOf } from "../../game/reference-graph.ts";
import { targetKey, type Target } from "../../game/references.ts";
import type { Carrying, PackPlan } from "./pack.ts";

/** A GAF's entry holds no more. */
const MAX_NAME_LENGTH = 31;

/** What a game has under a name. */
export interface Found {
  /** The file or section itself. */
  identity?: unknown;
  /** The same for two parts that are alike. */
  contents: () => string | Promise<string>;
}

export interface NamedPart extends Found {
  targetOf: (name: string) => Target;
  findIn: (loaded: LoadedGame, name: string) => Found | undefined | Promise<Found | undefined>;
  /** It is to be a copy that nothing else uses. */
  isPrivate?: boolean;
}

export type Standing = "same" | "free" | "taken";

export function numberedName(name: string, number: number): string {
  if (number === 1) return name;
  const folder = folderOf(name);
  return `${folder}${name.slice(folder.length, folder.length + MAX_NAME_LENGTH - `_${number}`.length)}_${number}`;
}

export async function standingOf(packing: PackPlan, part: NamedPart, name: string): Promise<Standing> {
  const { into, beside, placed } = packing;
  const target = part.targetOf(name);
  const contents = await part.contents();
  const own = placed.get(targetKey(target));
  const there = own === undefined ? await part.findIn(into, name) : { contents: () => own };
  if (there) return !part.isPrivate && (await contentsOfOther(there)) === contents ? "same" : "taken";
  if (await isMissed(packing, target)) return "taken";
  const near = beside && (await part.findIn(beside, name));
  if (!near) return "free";
  if (part.isPrivate) return "taken";
  const isAlike =
    (part.identity !== undefined && near.identity === part.identity) ||
    (await contentsOfOther(near)) === contents;
  return isAlike ? "free" : "taken";
}

/** One that cannot be read is like nothing else. */
function contentsOfOther({ contents }: Found): Promise<string | undefined> {
  return ignoringBadInput(async () => contents());
}

/** Whether something in the destination asks for it in vain, and would change by getting it. */
async function isMissed({ into, replacedUnits, work }: PackPlan, target: Target): Promise<boolean> {
  return (await usersOf(into, target, work)).some(
    ({ copy }) => copy.source.kind !== "draft" && !replacedUnits.has(foldCase(copy.file.path)),
  );
}

/** `isNew` if the caller must now add the part under that name. `first` is the number to start from. */
export async function placePart(
  packing: PackPlan,
  part: NamedPart,
  wanted: string,
  first = 1,
): Promise<{ name: string; isNew: boolean }> {
  // An earlier pack may have given the same part a number.
  const [stem, contents] = [wanted.replace(/_\d+$/, ""), await part.contents()];
  for (let number = 1; !part.isPrivate; number++) {
    const name = numberedName(stem, number);
    const placed = packing.placed.get(targetKey(part.targetOf(name)));
    if (placed === contents && (await standingOf(packing, part, wanted)) !== "same")
      return { name, isNew: false };
    if (placed === undefined && number > 1) break;
  }
  for (let number = 1; ; number++) {
    const name = numberedName(wanted, number);
    const standing = await standingOf(packing, part, name);
    if (standing === "taken" || (standing === "free" && number < first)) continue;
    if (standing === "free") packing.placed.set(targetKey(part.targetOf(name)), contents);
    return { name, isNew: standing === "free" };
  }
}

export function noteRenamed({ packing, code }: Carrying, role: string, old: string, name: string): void {
  if (!isSameName(old, name))
    packing.changes.push(
      `${code}: its ${role} ${old} is included as ${name}, since a different one has that name.`,
    );
}
