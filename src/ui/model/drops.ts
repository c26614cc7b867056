import { listOf } from "../../wording/format.ts";
import type { Drop } from "./store.ts";

export function gameDrops(drops: Drop[]): Drop[] {
  return drops.filter(({ isDisc }) => !isDisc);
}

/** What to call all that is open; "" where nothing is. */
export function titleOf(drops: Drop[]): string {
  return listOf(
    gameDrops(drops).map(({ title }) => title),
    1,
  );
}

/** For a handle, once the browser has asked the user. */
export function mayWrite(access: Drop["access"]): boolean {
  return access?.kind === "handle" || access?.canWrite === true;
}
