import { readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { isTemporaryFile, TEMPORARY_SUFFIX } from "../layering/game-names.ts";
import { systemCodeOf } from "./system-errors.ts";

/** In the same folder, since only there is a rename sure to be one step. It is named after this process. */
export function temporaryBeside(path: string): string {
  return join(dirname(path), `.${process.pid}-${Math.random().toString(36).slice(2)}${TEMPORARY_SUFFIX}`);
}

/** Removes what killed runs left in a folder. That is a courtesy, so it never fails. */
export function removeStaleTemporaries(folder: string): void {
  try {
    for (const name of readdirSync(folder).filter(isTemporaryFile)) {
      const owner = /^\.(\d+)-/.exec(name)?.[1];
      if (owner && !isRunning(Number(owner))) rmSync(join(folder, name), { recursive: true });
    }
  } catch {
    // They stay, and every listing passes over them.
  }
}

export function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return systemCodeOf(error) !== "ESRCH";
  }
}
