// Runs the command, in this process or as its own. Its threads need `npm run build:lib` to have run.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { PassThrough } from "node:stream";
import { buffer, text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { inputsOf, specOfFolder, type FolderSpec } from "./game-folders.ts";

export const COMMAND = resolve(import.meta.dirname, "../../../lib/cli.js");

function run(program: string, words: string[]) {
  const { status, stdout, stderr } = spawnSync(program, words, { maxBuffer: 2 ** 30 });
  return { status, bytes: stdout, stdout: stdout.toString(), stderr: stderr.toString() };
}

/** The built command, for where a process is the point. */
export function runProcess(...words: string[]) {
  return run(process.execPath, [COMMAND, ...words]);
}

let lastRun: Promise<unknown> = Promise.resolve();

/** Runs take turns, since the command has one terminal. */
export function runCommand(...words: string[]) {
  const result = lastRun.then(() => runHere(words));
  lastRun = result.catch(() => undefined);
  return result;
}

async function runHere(words: string[]) {
  const [output, errors] = [new PassThrough(), new PassThrough()];
  const written = Promise.all([buffer(output), text(errors)]);
  const threadScript = new URL("batch-thread.js", pathToFileURL(COMMAND));
  // Not at the top, since the browser tests use this file too and cannot load the command's source.
  const { runProgram } = await import("../../cli/program.ts");
  const status = await runProgram(words, { output, errors, threadScript });
  for (const stream of [output, errors]) stream.end();
  const [bytes, stderr] = await written;
  return { status, bytes, stdout: bytes.toString(), stderr };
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
export async function jsonFrom<T = unknown>(...words: string[]) {
  return JSON.parse((await runCommand(...words, "--json")).stdout) as T;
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
