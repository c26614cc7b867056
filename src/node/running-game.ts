import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";

const GAME = /(?:^|[\\/"])((?:totala|kingdoms)\.exe)(?:$|")/im;

/** Under Wine the process has the program's name too. */
function linuxProcesses(): string[] {
  return readdirSync("/proc").flatMap((id) => {
    try {
      const [first] = /^\d+$/.test(id) ? readFileSync(`/proc/${id}/cmdline`, "utf8").split("\0") : [];
      // One that has ended has no command line.
      return first ? [first, readFileSync(`/proc/${id}/comm`, "utf8")] : [];
    } catch {
      return [];
    }
  });
}

async function listProcesses(): Promise<string> {
  if (process.platform === "linux") return linuxProcesses().join("\n");
  const [program, ...words] =
    process.platform === "win32" ? ["tasklist", "/fo", "csv", "/nh"] : ["ps", "-axo", "comm="];
  return (await promisify(execFile)(program, words, { windowsHide: true })).stdout;
}

/** The game's program among the names or paths of processes, one on each line. */
export function gameAmong(processes: string): string | undefined {
  return GAME.exec(processes)?.[1];
}

/** Undefined too where the system does not say. */
export function runningGame(): Promise<string | undefined> {
  return listProcesses().then(gameAmong, () => undefined);
}
