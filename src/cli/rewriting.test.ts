import { zipSync } from "fflate";
import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { decodeText } from "../bytes/text.ts";
import { archiveContents } from "../dev/testing/archive-contents.ts";
import { like } from "../dev/testing/checking.ts";
import { archiveOf } from "../dev/testing/game-folders.ts";
import { damagedArchive } from "../dev/testing/made-games.ts";
import { jsonFrom, runCommand, temporaryFolder } from "../dev/testing/run-command.ts";
import { sha256 } from "../dev/testing/samples.ts";
import { mountFolder } from "../library/node.ts";

const contentsOf = async (path: string) =>
  Object.fromEntries(
    (await archiveContents(readFileSync(path), path)).map((file) => [file.path, decodeText(file.bytes)]),
  );

test("grep prints path, line and text, and exits 1 where nothing matches", async () => {
  const folder = await temporaryFolder({
    "a.ufo": { "units/a.fbi": "x\r\n\tName=Gun\x1b;", "b.txt": "guns" },
    "b.ufo": { "b.txt": "gun" },
  });
  expect(await runCommand("grep", folder, "GUN")).toMatchObject({
    status: 0,
    stdout: "units/a.fbi:2:Name=Gun\\x1b;\nb.txt:1:guns\n",
  });
  expect(await jsonFrom("grep", folder, "g.ns?", "-E", "-w", "-p", "*.txt")).toEqual([
    { path: "b.txt", source: "a.ufo", line: 1, text: "guns" },
  ]);
  expect(await runCommand("grep", folder, "rifle")).toMatchObject({
    status: 1,
    stderr: "No match in 2 text files.\n",
  });
  expect(await runCommand("grep", folder, "(", "-E")).toMatchObject({
    status: 2,
    stderr: like(/missing closing/),
  });
});

test("repair adds only the trailer, and replaces nothing unasked", async () => {
  const whole = await archiveOf({ "a.txt": "A".repeat(500) });
  const folder = await temporaryFolder({
    "bare.ufo": whole.subarray(0, -36),
    "cut.ufo": whole.subarray(0, -50),
    "whole.ufo": whole,
  });
  const [bare, cut, target] = ["bare.ufo", "cut.ufo", "new.ufo"].map((name) => join(folder, name));
  expect(await runCommand("repair", cut, "-t", target)).toMatchObject({
    status: 1,
    stderr: like(/cannot be repaired.*Download it again/),
  });
  expect(await jsonFrom("repair", join(folder, "whole.ufo"), "-t", target)).toEqual({ repaired: false });
  expect(existsSync(target)).toBe(false);
  expect(await runCommand("repair", bare, "-t", bare)).toMatchObject({
    status: 1,
    stderr: like(/only --force replaces it/),
  });
  expect((await runCommand("repair", bare, "-t", bare, "-f")).status).toBe(0);
  expect(readFileSync(bare).equals(whole)).toBe(true);
});

describe("repack", () => {
  test("merges in the game's order, whatever the order of its operands", async () => {
    const folder = await temporaryFolder({
      "z.ccx": { x: "z" },
      "a.ufo": { X: "a", y: "a" },
      "old/a.ufo": { w: "old" },
    });
    const [target, ...sources] = ["all.ufo", "a.ufo", "old/a.ufo", "z.ccx"].map((name) => join(folder, name));
    expect((await runCommand("repack", ...sources, "-t", target)).stderr).toMatch(
      /files of a\.ufo are left out.*: X\.\n.*lowest: z.ccx, a.ufo, a.ufo/,
    );
    expect(await contentsOf(target)).toEqual({ x: "z", y: "a", w: "old" });
    expect(await runCommand("repack", sources[0], "-t", target)).toMatchObject({
      status: 1,
      stderr: like(/only --force/),
    });
  });

  test("merges a zip's archives with others, and refuses one whose loose files would be lost", async () => {
    const text = new Uint8Array(1);
    const cool = { "Cool/Cool.ufo": await archiveOf({ x: "cool" }), "Cool/readme.txt": text };
    const folder = await temporaryFolder({
      "mod.zip": zipSync(cool),
      "loose.zip": zipSync({ ...cool, "Cool/units/a.fbi": text }),
      "z.ufo": { x: "z", y: "z" },
    });
    const [zip, loose, other, target] = ["mod.zip", "loose.zip", "z.ufo", "all.ufo"].map((name) =>
      join(folder, name),
    );
    expect((await runCommand("repack", loose, other, "-t", target)).stderr).toMatch(
      /loose.zip by itself first/,
    );
    expect((await runCommand("repack", zip, other, "-t", target)).stderr).toContain("Left out readme.txt");
    expect(await contentsOf(target)).toEqual({ x: "cool", y: "z" });
  });

  test("converts between the versions, and keeps a source's own by default", async () => {
    const folder = await temporaryFolder({ "a.ufo": { "units/a.fbi": "A" } });
    const [a, b, c] = ["a.ufo", "b.hpi", "c.hpi"].map((name) => join(folder, name));
    await runCommand("repack", a, "-t", b, "--format", "v2");
    await runCommand("repack", b, "-t", c);
    expect([await jsonFrom("info", c), await contentsOf(c)]).toMatchObject([
      { version: 2 },
      { "units/a.fbi": "A" },
    ]);
  });

  test("stops at damage, unless it is told to leave that out", async () => {
    const folder = await temporaryFolder({ "a.ufo": await damagedArchive({ good: "G", bad: "B" }) });
    const words = ["repack", join(folder, "a.ufo"), "-t", join(folder, "b.ufo")];
    expect(await runCommand(...words)).toMatchObject({ status: 1, stderr: like(/--skip-damaged/) });
    expect(await jsonFrom(...words, "--skip-damaged")).toMatchObject({
      files: 1,
      leftOut: [{ path: "bad" }],
    });
  });
});

describe("a zip as the source", () => {
  test("opens as in the app, with its archives mounted from wherever they lie", async () => {
    const zip = zipSync({
      "Cool/Cool.ufo": await archiveOf({ "units/a.fbi": "A" }),
      "Shots/a.jpg": new Uint8Array(1),
    });
    const path = join(await temporaryFolder({ "mod.zip": zip }), "mod.zip");
    expect(await jsonFrom("which", path, "units/a.fbi")).toEqual([
      { path: "units/a.fbi", size: 1, source: "Cool.ufo" },
    ]);
    expect((await runCommand("verify", path)).status).toBe(0);
    expect((await mountFolder(path)).mounted).toMatchObject([{ name: "Cool.ufo" }]);
  });

  test("too large for memory gives the right bytes, and is not extracted over", async () => {
    const noise = randomBytes(33 * 1024 * 1024);
    const folder = await temporaryFolder({
      "m.zip": zipSync({ "maps/noise": noise, "m.zip": new Uint8Array(1) }, { level: 0 }),
    });
    const path = join(folder, "m.zip");
    expect((await runCommand("extract", path, "-t", folder, "-f")).status).toBe(1);
    expect(sha256((await runCommand("cat", path, "maps/noise")).bytes)).toBe(sha256(noise));
  });

  test("is to be unpacked, and not downloaded again, where an archive is wanted", async () => {
    const folder = await temporaryFolder({ "mod.zip": zipSync({ a: new Uint8Array(1) }) });
    const path = join(folder, "mod.zip");
    for (const text of [
      (await runCommand("info", path)).stdout,
      (await runCommand("repair", path, "-t", join(folder, "b"))).stderr,
    ]) {
      expect(text).toMatch(/it is a zip file[^]*Unpack it/);
      expect(text).not.toMatch(/download/i);
    }
  });

  test("that is no zip is named, and an archive under such a name still opens", async () => {
    const folder = await temporaryFolder({ "bad.zip": "PK junk", "mod.zip": { a: "A" } });
    expect(await runCommand("list", join(folder, "bad.zip"))).toMatchObject({
      status: 1,
      stderr: like(/bad\.zip: it is not a zip/),
    });
    expect((await runCommand("list", join(folder, "mod.zip"))).stdout).toBe("a\n");
  });
});
