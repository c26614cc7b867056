// A step's moves are made all at once. Someone who makes them one by one needs an order that overwrites nothing.
import { foldCase } from "../bytes/letter-case.ts";
import type { Move } from "./stored-formats.ts";

export const ASIDE = ".aside";

/**
 * Each move comes after the one that frees its place.
 * Where files take each other's places in a ring, `isByHand` has one of them step aside first.
 */
export function inSafeOrder(moves: readonly Move[], isByHand: boolean): Move[] {
  const byPath = new Map(moves.map((move) => [move.from, move]));
  const byKey = new Map(moves.map((move) => [foldCase(move.from), move]));
  const blockerOf = ({ to }: Move): Move | undefined => byPath.get(to) ?? byKey.get(foldCase(to));
  const placed = new Set<Move>();
  return moves.flatMap((first) => {
    const chain: Move[] = [];
    let next: Move | undefined = first;
    for (; next && !placed.has(next); next = blockerOf(next)) {
      placed.add(next);
      chain.push(next);
    }
    chain.reverse();
    if (!isByHand || next !== first || chain.length < 2) return chain;
    const aside = first.from + ASIDE;
    return [{ ...first, to: aside }, ...chain.slice(0, -1), { ...first, from: aside }];
  });
}
