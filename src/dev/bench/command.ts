// The built command, as whole processes.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";

const COMMAND = join(import.meta.dirname, "../../../lib/cli.js");

export interface CommandRun {
  ms: number;
  /** Both streams. */
  printed: string;
}

/**
 * A small process starts the command and times it. The benchmark's own is too large for that: it is slow to
 * fork, and on Linux a child starts with its parent's peak memory.
 */
const LAUNCHER = `
  const { spawnSync } = require("node:child_process");
  const start = performance.now();
  const options = { encoding: "utf8", maxBuffer: Infinity };
  const { status, stdout, stderr } = spawnSync(process.execPath, process.argv.slice(1), options);
  JSON.stringify({ ms: performance.now() - start, status, printed: stdout + stderr });`;

/** From before the process starts until it has ended. */
export function timeCommand(words: string[], expectedStatus = 0, nodeOptions: string[] = []): CommandRun {
  const launch = ["--print", LAUNCHER, "--", ...nodeOptions, COMMAND, ...words];
  const report = execFileSync(process.execPath, launch, { encoding: "utf8", maxBuffer: Infinity });
  const { ms, status, printed } = JSON.parse(report) as CommandRun & { status: number | null };
  assert.equal(status, expectedStatus, `${words.join(" ")} ended with status ${String(status)}: ${printed}`);
  return { ms, printed };
}

/** Threads load it too, and end before the process does. */
const REPORT_PEAK = `data:text/javascript,${encodeURIComponent(
  `process.on("exit", () => console.error("peak KiB", process.resourceUsage().maxRSS))`,
)}`;

/** The same, with the peak resident memory of the process and its threads. */
export function weighCommand(words: string[]): CommandRun & { peakBytes: number } {
  const run = timeCommand(words, 0, ["--import", REPORT_PEAK]);
  const peak = /peak KiB (\d+)\s*$/.exec(run.printed);
  assert(peak, "the command did not report its memory");
  return { ...run, peakBytes: Number(peak[1]) * 1024 };
}

/** Serves the production build until this process ends, and gives its address. */
export async function serveApp(port: string, ...operands: string[]): Promise<string> {
  const server = spawn(process.execPath, [COMMAND, "serve", "--no-open", "--port", port, ...operands]);
  process.on("exit", () => server.kill());
  let complaint = "";
  server.stderr.on("data", (text: Buffer) => (complaint += text.toString()));
  return Promise.race([
    once(createInterface(server.stdout), "line").then(([line]) => line as string),
    once(server, "close").then(() => assert.fail(`the app could not be served: ${complaint}`)),
  ]);
}
