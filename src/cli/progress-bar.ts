import type { Progress } from "../jobs/job.ts";

const WIDTH = 24;
/** A job that ends sooner shows no bar. */
const QUIET_MS = 300;
const ERASE_LINE = "\r\x1b[K";

let isShown = false;

export function showProgress({ label, done, total }: Progress): void {
  if (performance.now() < QUIET_MS || !process.stderr.isTTY || process.env.TERM === "dumb") return;
  const share = total > 0 ? Math.min(done / total, 1) : 1;
  const bar = "#".repeat(Math.floor(share * WIDTH)).padEnd(WIDTH, "-");
  const line = `${label} [${bar}] ${Math.floor(share * 100)}%`;
  // A line that wrapped could not be erased.
  process.stderr.write(ERASE_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  isShown = true;
}

export function clearProgress(): void {
  if (isShown) process.stderr.write(ERASE_LINE);
  isShown = false;
}
