import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** Starts a built command's server on a free port until the test ends, and gives its address. */
export async function serveApp(command: string, options = ["--no-open"], env = process.env) {
  const child = spawn(process.execPath, [command, "--port", "0", ...options], { env });
  onTestFinished(() => void child.kill());
  const failure = text(child.stderr).then((message) => Promise.reject(new Error(message)));
  const [line] = (await Promise.race([once(child.stdout, "data"), failure])) as Buffer[];
  return new URL(String(line));
}
