// Calls that Windows refuses where other systems do not.
import fs from "node:fs";
import { dirname } from "node:path";
import { HpiError } from "../bytes/error.ts";
import { systemCodeOf } from "./system-errors.ts";

/** With links followed, and in the letter case that the disk has. */
export function realPath(path: string): string {
  try {
    return fs.realpathSync.native(path);
  } catch (error) {
    // Some RAM and network drives cannot answer the system's own call.
    if (systemCodeOf(error) === "EISDIR") return fs.realpathSync(path);
    throw error;
  }
}

/** With its parents. One that exists is left alone, because making a drive's root fails. */
export function ensureFolder(path: string): void {
  let nearest = path;
  while (!fs.existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  if (!fs.statSync(nearest).isDirectory())
    throw new HpiError("write-failed", "it is not a folder", { path: nearest });
  if (nearest !== path) fs.mkdirSync(path, { recursive: true });
}

/** Renames, in place of any file that is there. */
export function moveInto(from: string, to: string): void {
  try {
    fs.renameSync(from, to);
  } catch (error) {
    if (!["EPERM", "EBUSY"].includes(systemCodeOf(error) ?? "")) throw error;
    const reason =
      "it could not be replaced. If the game or another program has it open, close that and try again";
    throw new HpiError("write-failed", reason, { path: to });
  }
}
