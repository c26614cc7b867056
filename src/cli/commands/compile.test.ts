import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cobOf } from "../../dev/testing/asset-files.ts";
import { signModel } from "../../dev/testing/made-art.ts";
import { jsonFrom, runCommand, temporaryFolder } from "../../dev/testing/run-command.ts";

const PLAIN = "Create() { hide gun; }";

test("includes are found in any case and with either slash, and a bad file stops no other", async () => {
  const root = await temporaryFolder({
    "src/GOOD.BOS":
      '#include "..\\Anim3D\\walk.h"\r\n#include "OWN.h"\r\n#include "exptype.h"\r\nCreate() { HIDE }',
    "src/sub/bad.bos": "A()\n{\n\tsleep x;\n}",
    "anim3d/WALK.H": '#include "inner.h"',
    "anim3d/inner.h": "#define HIDE hide PIECE;",
    "headers/own.h": "#define PIECE gun",
  });
  const words = ["compile", join(root, "src"), "-t", join(root, "out"), "-I", join(root, "headers")];
  const { status, stderr } = await runCommand(...words);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/src\/sub\/bad\.bos:3:8: x is not a variable/)]);
  expect(readdirSync(join(root, "out"))).toEqual(["GOOD.COB"]);
  expect(new Uint8Array(readFileSync(join(root, "out/GOOD.COB")))).toEqual(cobOf(PLAIN));
  expect(await jsonFrom(...words)).toMatchObject({
    files: 0,
    existing: ["GOOD.COB"],
    problems: [{ line: 3, column: 8, severity: "error" }],
  });
  expect((await runCommand(...words.with(1, join(root, "src/GOOD.BOS")), "-f")).status).toBe(0);
});

test("a folder's and an archive's scripts decompile and compile back, past one that is damaged", async () => {
  const root = await temporaryFolder({
    "game/a.ufo": { "scripts/A.COB": cobOf(PLAIN) },
    "game/scripts/bad.cob": "text",
  });
  const { status, stderr } = await runCommand("decompile", join(root, "game"), "-t", join(root, "src"));
  expect([status, stderr]).toEqual([1, expect.stringMatching(/bad\.cob:1:1: it has 4 bytes/)]);
  expect(readFileSync(join(root, "src/scripts/A.BOS"), "latin1")).toContain("\r\n\thide gun;\r\n");
  expect((await runCommand("compile", join(root, "src"), "-t", join(root, "out"))).status).toBe(0);
  expect(new Uint8Array(readFileSync(join(root, "out/scripts/A.COB")))).toEqual(cobOf(PLAIN));
  expect((await runCommand("decompile", join(root, "game/a.ufo"), "-t", join(root, "lone"))).status).toBe(0);
  expect((await runCommand("compile", join(root, "game"), "-t", join(root, "none"))).stderr).toContain(
    "holds no .bos file",
  );
});

test("a piece that the model lacks is a warning, from the mod's folder or from its scripts", async () => {
  const root = await temporaryFolder({ "mod/scripts/a.bos": PLAIN, "mod/Objects3D/A.3DO": signModel("t") });
  for (const source of ["mod", "mod/scripts", "mod/scripts/a.bos"]) {
    const { status, stderr } = await runCommand("compile", join(root, source), "-t", join(root, "out"), "-f");
    expect([status, stderr]).toEqual([
      0,
      expect.stringMatching(/a\.bos:1:17: warning: .*A\.3DO has no piece gun/),
    ]);
  }
});

test("a source that is only there to be included is no failure, but two that include each other are", async () => {
  const root = await temporaryFolder({
    "mod/Scripts/Tank.BOS": 'static-var moving;\n#include "..\\anim3d\\Walk.BOS"',
    "mod/anim3d/walk.bos": "walk() { moving = 1; }",
    "loop/a.bos": '#include "b.bos"',
    "loop/b.bos": '#include "a.bos"',
  });
  const compile = (folder: string) => jsonFrom("compile", join(root, folder), "-t", join(root, "out"));
  expect(await compile("mod")).toMatchObject({ files: 1, failed: [], problems: [] });
  expect(await compile("loop")).toMatchObject({ files: 0, failed: { length: 2 } });
});

test("an older COB in another letter case is replaced, and only when asked", async () => {
  const root = await temporaryFolder({ "scripts/CART.BOS": PLAIN, "scripts/cart.cob": "old" });
  expect((await runCommand("compile", root, "-t", root)).status).toBe(1);
  expect((await runCommand("compile", root, "-t", root, "-f")).status).toBe(0);
  expect(readdirSync(join(root, "scripts")).sort()).toEqual(["CART.BOS", "cart.cob"]);
  expect(new Uint8Array(readFileSync(join(root, "scripts/cart.cob")))).toEqual(cobOf(PLAIN));
});
