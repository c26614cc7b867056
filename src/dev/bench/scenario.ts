import type { Content } from "./content.ts";

export interface Setting {
  /** Empty at the start, and deleted at the end. */
  folder: string;
  runs: number;
  /** Where the production build is served. */
  address: string;
  content: () => Promise<Content>;
}

/** Builds its data, measures, checks what it measured and prints its figures. A wrong result throws. */
export type Scenario = (setting: Setting) => Promise<void>;

export async function repeat<T>(runs: number, measure: () => Promise<T> | T): Promise<T[]> {
  const results: T[] = [];
  while (results.length < runs) results.push(await measure());
  return results;
}

/** For runs that take many seconds each. */
export function fewer(runs: number): number {
  return Math.ceil(runs / 2);
}
