// What a lobby would make of two players' inputs. This rests on a decompilation alone.
import { foldCase } from "../bytes/letter-case.ts";
import { distinct } from "../collections/collections.ts";
import { LOOSE_NAME } from "../layering/source.ts";
import { UNREADABLE } from "./file-hashes.ts";
import type { LobbyItem, LobbyPart } from "./lobby.ts";
import { pairUp, type Labels } from "./sides.ts";

type Place = Pick<LobbyPart, "path" | "source">;

/** A unit that would be disabled, or a map with which a guest could not become ready. Each field is a promise to scripts. */
export interface Mismatch {
  name: string;
  why: string;
  /** Null on a side that has no such part. */
  blame: { what: string; before: Place | null; after: Place | null }[];
}

/** XOR cancels what comes twice, as a weapon that a unit both explodes and self-destructs as. */
function oddHashes(parts: readonly LobbyPart[]): Set<string> {
  const odd = new Set<string>();
  for (const { hash } of parts) if (!odd.delete(hash)) odd.add(hash);
  return odd;
}

function lacking(parts: readonly LobbyPart[], others: ReadonlySet<string>): LobbyPart[] {
  return parts.filter(({ hash }) => hash === UNREADABLE || !others.has(hash));
}

/** Of one side's parts, those that make its numbers differ from the other's. */
export function differingParts(own: LobbyItem, other: LobbyItem): LobbyPart[] {
  const odd = oddHashes(own.parts);
  const counting = own.parts.filter(({ hash }) => odd.has(hash) || hash === UNREADABLE);
  const identity = new Set(other.identity.map(({ hash }) => hash));
  return [...lacking(own.identity, identity), ...lacking(counting, oddHashes(other.parts))];
}

function placeOf(part?: LobbyPart): Place | null {
  return part ? { path: part.path, source: part.source } : null;
}

function describePlace({ path, source }: Place): string {
  return source === LOOSE_NAME ? `the loose ${path}` : `${path} of ${source}`;
}

function mismatchOf(
  before: LobbyItem | undefined,
  after: LobbyItem | undefined,
  labels: Labels,
): Mismatch | [] {
  if (!before || !after) {
    const { name, identity, parts } = (before ?? after) as LobbyItem;
    const [has, lacks] = before ? [labels.before, labels.after] : [labels.after, labels.before];
    const all = [...identity, ...parts].filter(({ what }) => !what.startsWith("weapon "));
    const blame = all.map((part) => ({
      what: part.what,
      before: before ? placeOf(part) : null,
      after: after ? placeOf(part) : null,
    }));
    return {
      name,
      why: `${lacks} lacks it; ${has} has it${all.length > 0 ? ` in ${describePlace(all[0])}` : ""}`,
      blame,
    };
  }
  const differing = [differingParts(before, after), differingParts(after, before)];
  const found = distinct(differing.flat().map(({ what }) => what)).map((what) => {
    const pair = [before, after].map(({ identity, parts }, side) =>
      [...differing[side], ...identity, ...parts].find((part) => part.what === what),
    );
    return { what, pair };
  });
  if (found.length === 0) return [];
  // A unit file that names another weapon is the cause, and not that weapon.
  const causes = found.some(({ what }) => what === "unit file")
    ? found.filter(({ what, pair: [a, b] }) => !what.startsWith("weapon ") || (a && b && a.hash !== b.hash))
    : found;
  const clauses = causes.map(({ what, pair }) => {
    const [a, b] = pair;
    if (!a || !b) return `its ${what} is missing in ${a ? labels.after : labels.before}`;
    const places = `${describePlace(a)} in ${labels.before}, ${describePlace(b)} in ${labels.after}`;
    return `its ${what} ${[a.hash, b.hash].includes(UNREADABLE) ? "cannot be read" : "differs"} (${places})`;
  });
  const blame = causes.map(({ what, pair: [a, b] }) => ({ what, before: placeOf(a), after: placeOf(b) }));
  return { name: after.name, why: clauses.join("; "), blame };
}

export function findMismatches(
  before: readonly LobbyItem[],
  after: readonly LobbyItem[],
  labels: Labels,
): Mismatch[] {
  return pairUp(before, after, ({ name }) => foldCase(name)).flatMap(([a, b]) => mismatchOf(a, b, labels));
}
