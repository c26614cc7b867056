import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { version } from "../../package.json";
import { archiveOf } from "../dev/testing/game-folders.ts";
import {
  COMMAND,
  IS_WINDOWS,
  jsonFrom,
  runCommand,
  runLimited,
  temporaryFolder,
} from "../dev/testing/run-command.ts";
import { FIXTURES } from "../dev/testing/samples.ts";
import { COMMANDS } from "./command-table.ts";

const GOG = join(FIXTURES, "gog");
const ONE_LINE = /^hpi-explorer: [^\n]+\n$/;

test("prints its version, and help with examples", async () => {
  expect(await runCommand("--version")).toMatchObject({ status: 0, stdout: `${version}\n` });
  const { status, stdout } = await runCommand("--help");
  for (const { usage } of COMMANDS) expect(stdout).toContain(usage);
  expect(status).toBe(0);
  expect((await runCommand("pack", "--help")).stdout).toMatch(
    /--method[^]*Examples:\n {2}hpi-explorer pack /,
  );
});

test("has every command and option in its manual", () => {
  const manual = readFileSync(join(import.meta.dirname, "../../docs/reference/command.md"), "utf8");
  for (const { usage, options } of COMMANDS) {
    expect(manual).toContain(`\`${usage.split(" ")[0]}`);
    for (const { long } of options) expect(manual).toContain(long);
  }
});

test.each([
  [["lst"], "Did you mean list?"],
  [["list"], "missing required argument"],
  [["list", GOG, "extra"], "too many arguments"],
  [["list", GOG, "--fast"], "unknown option"],
  [["list", GOG, "--profile", "doom"], "ta, patch, prota"],
  [["list", GOG, "--rule", "size"], "date, name"],
  [["list", join(GOG, "zeta.ufo"), "--disc", GOG], "--disc needs a game folder"],
  [["extract", GOG], "--target"],
  [["extract", GOG, "-t", ""], "empty"],
  [["pack", "none", "-t", "none.ufo", "--key", "255"], "0 to 254"],
  [["pack", "none", "-t", "none.ufo", "--key", "1.5"], "0 to 254"],
  [["pack", "none", "-t", "none.ufo", "--format", "v2", "--method", "lz77"], "not LZ77"],
  [["pack", GOG, "-t", "none/"], "must name a file"],
  [["--port", "http"], "0 to 65535"],
])("takes %j for wrong usage", async (words, cause) => {
  const { status, stdout, stderr } = await runCommand(...words);
  expect(stderr).toMatch(ONE_LINE);
  expect(stderr).toContain(cause);
  expect([status, stdout]).toEqual([2, ""]);
});

test.each([
  [["info", "nowhere.ufo"], "nowhere.ufo: it could not be read (no such file"],
  [["info", GOG], "it is a folder"],
  [["list", join(GOG, "saved.ufo")], "saved.ufo: it is a saved game"],
  [["list", join(FIXTURES, "broken/directory-loop.ufo")], "directory-loop.ufo: "],
  [["cat", GOG, "nothing.txt"], "nothing.txt: there is no such file"],
  [["archives", GOG, "--disc", "nowhere"], "nowhere: it could not be read"],
  [["extract", GOG, "-p", "*.txt", "-t", join(GOG, "zeta.ufo")], "zeta.ufo: it is not a folder"],
  [["pack", join(GOG, "zeta.ufo"), "-t", "none.ufo"], "zeta.ufo: it is not a folder"],
  [["mcp", "nowhere"], "nowhere: it could not be read"],
])("fails on %j in one line", async (words, cause) => {
  const { status, stdout, stderr } = await runCommand(...words);
  expect(stderr).toMatch(ONE_LINE);
  expect(stderr).toContain(cause);
  expect([status, stdout]).toEqual([1, ""]);
});

// Not a mode, which would not stop root. Other systems refuse such a name.
test.runIf(process.platform === "linux")("fails where a subfolder cannot be read", async () => {
  const top = await temporaryFolder({ "game/a.ufo": { a: "" } });
  mkdirSync(Buffer.concat([Buffer.from(`${top}/game/caf`), Buffer.of(0xe9)]));
  const lost = [{ path: "caf\ufffd", message: "it could not be read (its name is not UTF-8)" }];
  const verified = await runCommand("verify", `${top}/game`, "--json");
  const flattened = await runCommand("flatten", "-t", `${top}/out`, `${top}/game`, "--json");
  expect(JSON.parse(verified.stdout)).toMatchObject({ damaged: lost });
  expect(JSON.parse(flattened.stdout)).toMatchObject({ files: 1, failed: lost });
  expect([verified.status, flattened.status]).toEqual([1, 1]);
});

// Windows allows no such names on its disks.
test.skipIf(IS_WINDOWS)("lets no control character of a name reach the terminal", async () => {
  const name = "a\x1b[2J\x07\x7f\x9d\r.tdf";
  const top = await temporaryFolder({
    "game/m\x1b.ufo": { [`weapons/${name}`]: "[G\x1bUN]{}" },
    "game/bad\x1b.ufo": "",
  });
  const game = `${top}/game`;
  const runs = [
    ...["list", "archives", "stats", "verify", "definitions"].map((command) => [command, game]),
    ["list", game, "-v"],
    ["list", game, "--json"],
    ["info", `${game}/m\x1b.ufo`],
    ["which", game, `weapons/${name}`],
    ["cat", game, name],
    ["flatten", game, "-t", `${top}/out`],
    [name],
  ];
  for (const words of runs) {
    const { stdout, stderr } = await runCommand(...words);
    expect(stdout + stderr).toMatch(/\\x1b|\\u001b/);
    expect((stdout + stderr).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  }
  expect(await jsonFrom("list", game)).toMatchObject([{ path: `weapons/${name}` }]);
});

test("ends quietly when the reader closes the pipe", async () => {
  const top = await temporaryFolder({ "m.ufo": { big: new Uint8Array(20_000_000) } });
  const child = spawn(process.execPath, [COMMAND, "cat", `${top}/m.ufo`, "big"]);
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
});

test.skipIf(IS_WINDOWS)("reads more archives than it may hold open", async () => {
  const bytes = await archiveOf({ "a.txt": "a" });
  const names = Array.from({ length: 2000 }, (_, index) => `${index}.ufo`);
  const folder = await temporaryFolder(Object.fromEntries(names.map((name) => [name, bytes])));
  expect(runLimited("-n 64", "verify", folder).stdout).toBe("2,000 files, none damaged\n");
});
