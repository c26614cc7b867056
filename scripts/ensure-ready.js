// Lets `npm start` and `npm test` work in a new checkout. "npm ci && npm start" would not: Windows PowerShell has
// no "&&". This is plain JavaScript because it runs before anything is installed.
import { execSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

/** @param {string} path */
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @param {string} command */
const run = (command) => execSync(command, { stdio: "inherit" });

const isInstalled = changedAt("node_modules/.package-lock.json") >= changedAt("package-lock.json");
if (!isInstalled) run("npm ci --include=dev --ignore-scripts");

if (process.argv.includes("--build")) {
  const sources = readdirSync("src", { recursive: true, encoding: "utf8" }).map((path) => join("src", path));
  const inputs = [...sources, "index.html", "vite.config.ts", "package-lock.json"];
  const builtAt = Math.min(changedAt("lib/cli.js"), changedAt("dist/index.html"));
  if (!isInstalled || inputs.some((path) => changedAt(path) > builtAt)) run("npm run build");
}
