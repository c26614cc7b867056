// Runs the built command, as users do. `npm run build:lib` must have run.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { inputsOf, type FolderSpec } from "./game-folders.ts";

export const COMMAND = resolve(import.meta.dirname, "../../lib/cli.js");

export function runCommand(...words: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...words], { maxBuffer: 2 ** 30 });
  return { status, bytes: stdout, stdout: stdout.toString(), stderr: stderr.toString() };
}

/** What the command prints with --json. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters
export function jsonFrom<T = unknown>(...words: string[]) {
  return JSON.parse(runCommand(...words, "--json").stdout) as T;
}

/** A folder on disk that is removed when the test ends. */
export async function temporaryFolder(spec: FolderSpec = {}) {
  const folder = mkdtempSync(join(tmpdir(), "hpi-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const { path, size, source } of await inputsOf(spec)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), await source.read(0, size));
  }
  return folder;
}
