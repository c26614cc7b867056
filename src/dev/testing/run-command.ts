// Runs the built command, as users do. `npm run build:lib` must have run.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { inputsOf, specOfFolder, type FolderSpec } from "./game-folders.ts";

export const COMMAND = resolve(import.meta.dirname, "../../../lib/cli.js");

function run(program: string, words: string[]) {
  const { status, stdout, stderr } = spawnSync(program, words, { maxBuffer: 2 ** 30 });
  return { status, bytes: stdout, stdout: stdout.toString(), stderr: stderr.toString() };
}

export function runCommand(...words: string[]) {
  return run(process.execPath, [COMMAND, ...words]);
}

/** Windows has no `ulimit`, and no signals that a program can catch. */
export const IS_WINDOWS = process.platform === "win32";

/** Under a limit of the shell's `ulimit`, such as "-f 100". */
export function runLimited(limit: string, ...words: string[]) {
  return run("sh", ["-c", `ulimit ${limit} && exec "$@"`, "sh", process.execPath, COMMAND, ...words]);
}

/** The same with standard output going into a file. */
export function runLimitedInto(file: string, limit: string, ...words: string[]) {
  return run("sh", ["-c", `ulimit ${limit} && exec "$@" >"$0"`, file, process.execPath, COMMAND, ...words]);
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

/** Every file under a folder, as text by path. */
export function textsIn(folder: string) {
  return Object.fromEntries(
    Object.entries(specOfFolder(folder)).map(([path, bytes]) => [path, String(bytes)]),
  );
}
