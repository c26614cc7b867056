// A build's command, as whole processes.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

export interface CommandRun {
  ms: number;
  /** The peak resident memory of the process and its threads. */
  megabytes: number;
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
  JSON.stringify({ ms: performance.now() - start, status, stdout, stderr });`;

/** Threads load it too, and end before the process does. */
const REPORT_PEAK = `data:text/javascript,${encodeURIComponent(
  `process.on("exit", () => console.error("peak KiB", process.resourceUsage().maxRSS))`,
)}`;

function commandOf(build: string): string {
  return join(build, "lib/cli.js");
}

/** From before the process starts until it has ended. */
export function timeCommand(build: string, words: string[], expectedStatus = 0): CommandRun {
  const launch = ["--print", LAUNCHER, "--", "--import", REPORT_PEAK, commandOf(build), ...words];
  const { ms, status, stdout, stderr } = JSON.parse(
    execFileSync(process.execPath, launch, { encoding: "utf8", maxBuffer: Infinity }),
  ) as { ms: number; status: number | null; stdout: string; stderr: string };
  assert.equal(status, expectedStatus, `${words.join(" ")} ended with status ${String(status)}: ${stderr}`);
  return { ms, printed: stdout, megabytes: (Number(/peak KiB (\d+)\s*$/.exec(stderr)?.[1]) * 1024) / 1e6 };
}

/** Serves the app, and a game folder if one is named, for as long as `use` takes. */
export async function withServer<T>(
  build: string,
  operands: string[],
  use: (address: string) => Promise<T>,
): Promise<T> {
  const server = spawn(process.execPath, [
    commandOf(build),
    "serve",
    "--no-open",
    "--port",
    "0",
    ...operands,
  ]);
  const stop = (): void => void server.kill();
  process.on("exit", stop);
  try {
    const [address] = (await Promise.race([
      once(createInterface(server.stdout), "line"),
      text(server.stderr).then((complaint) => assert.fail(`the app could not be served: ${complaint}`)),
    ])) as [string];
    return await use(address);
  } finally {
    process.off("exit", stop);
    stop();
  }
}
