import { symlinkSync } from "node:fs";
import { TestRunner } from "vitest";

/** Windows lets only some users make symbolic links. For the others, this skips the test. */
export function makeLink(target: string, path: string) {
  try {
    symlinkSync(target, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EPERM")
      TestRunner.getCurrentTest()?.context.skip("Links cannot be made here.");
    throw error;
  }
}
