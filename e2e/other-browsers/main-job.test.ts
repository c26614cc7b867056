import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { foldCase } from "../../src/bytes/letter-case.ts";
import { exampleFiles } from "../../src/dev/example/example-files.ts";
import { archiveContents } from "../../src/dev/testing/archive-contents.ts";
import { archiveOf, specOfFolder, workspaceOf } from "../../src/dev/testing/game-folders.ts";
import { COMMAND, temporaryFolder } from "../../src/dev/testing/run-command.ts";
import { FIXTURES, sha256 } from "../../src/dev/testing/samples.ts";
import { readFile } from "../../src/formats/hapi/read-files.ts";
import { App } from "./app.ts";

const PREVIEW = "[aria-label=Preview]";

/** The hash of each of the example's winners, as Node reads them. */
async function exampleHashes() {
  const { game } = await workspaceOf(
    Object.fromEntries((await exampleFiles()).map(({ path, bytes }) => [path, bytes])),
  );
  const hashes = game.files.sorted.map(
    async ({ key, copies }) => [key, sha256(await readFile(copies[0].file))] as const,
  );
  return new Map(await Promise.all(hashes));
}

async function hashesIn({ bytes, name }: { bytes: Uint8Array; name: string }) {
  return new Map(
    (await archiveContents(bytes, name)).map((file) => [foldCase(file.path), sha256(file.bytes)]),
  );
}

describe.each(["Firefox", "WebKit"] as const)("in %s", (browser) => {
  test.each(["carts.7z", "carts.rar"])("%s opens", async (name) => {
    const app = await App.start(browser);
    await app.open(join(FIXTURES, "zips", name));
    await app.select("units/OLDCART.fbi");
    await app.expectText(PREVIEW, "MaxDamage=600");
  });

  test("the example previews each kind of file, and is checked", async () => {
    const app = await App.start(browser);
    await app.openExample();
    for (const [path, part, text] of [
      ["units/LUMCOM.FBI", ".cm-content", "UnitName=LUMCOM"],
      ["unitpics/MAYFLY.PCX", "canvas", "96 × 96"],
      ["bitmaps/desert.BMP", "canvas", /\d+ × \d+/],
      ["palettes/palette.PAL", ".swatches li", /254\s*255/],
      ["anims/LUMSOLAR_gadget.GAF", "canvas", "LUMSOLAR"],
      ["objects3d/LUMSCOUT.3DO", "canvas", /\d+ pieces/],
      ["maps/Twin Isles.TNT", "canvas", /\d+ × \d+/],
      ["sections/Islet.SCT", "canvas", /\d+ × \d+/],
      ["scripts/LUMTANK.COB", ".cm-content", "QueryPrimary"],
      ["sounds/ready.WAV", "audio", "11,025 Hz"],
    ] as const) {
      await app.select(path);
      await app.find(`${PREVIEW} ${part}`);
      await app.expectText(PREVIEW, text);
    }
    await app.view("Check");
    await app.expectText("main [role=status]", "4 errors");
  });

  test("a file is downloaded, and everything is exported and opened again", async () => {
    const [app, wanted] = [await App.start(browser), await exampleHashes()];
    await app.openExample();
    const everything = await app.export();
    expect(await hashesIn(everything)).toEqual(wanted);

    await app.reload();
    await app.open(everything.path);
    await app.expectText("footer", `${wanted.size} files`);
    await app.select("maps/Twin Isles.TNT");
    expect(sha256((await app.download("Download")).bytes)).toBe(wanted.get("maps/twin isles.tnt"));
  });

  test("an edit outlasts a reload, and is exported", async () => {
    const app = await App.start(browser);
    await app.open(join(FIXTURES, "gog/AFark.ufo"), join(FIXTURES, "gog/zeta.ufo"));
    await app.select("docs/order.txt");
    const before = String((await app.download("Download")).bytes);
    await app.edit("mine ");

    await app.reload();
    await app.expectText("main", "is kept, with 1 file");
    const { bytes, name } = await app.export();
    const [file] = await archiveContents(bytes, name);
    expect([name, file.path, Buffer.from(file.bytes).toString()]).toEqual([
      "0-my-mod.ufo",
      "docs/order.txt",
      `mine ${before}`,
    ]);
  });

  test("in a served folder, an edit is installed, sets are switched, and undo gives every byte back", async () => {
    const [gog, mod] = [specOfFolder(join(FIXTURES, "gog")), "0-my-mod.ufo"];
    const [app, game] = [await App.start(browser), await temporaryFolder(gog)];
    const card = (name: string) => `//li[@aria-label="${name}"]`;
    async function saveSet(name: string) {
      await (await app.find("[aria-label='Name of a new mod set']")).sendKeys(name);
      await app.click("Save as a set…");
      await app.accept("Save");
      await app.expectText(`li[aria-label=${name}]`, "on now");
    }
    await app.serve(game);
    await app.view("Archives");
    await app.click("Mod sets");
    await saveSet("stock");
    await app.view("Files");
    await app.select("units/ARMFARK.FBI");
    await app.edit("// mine");
    await app.view("Draft");
    await app.click("Install…");
    await app.accept("Install");
    const [file] = await archiveContents(specOfFolder(game)[mod] as Uint8Array, mod);
    expect(Buffer.from(file.bytes).toString()).toMatch(/^\/\/ mine/);

    await app.view("Archives");
    await saveSet("mine");
    for (const name of ["stock", "mine"]) {
      await app.click("Switch", card(name));
      await app.expectText(`li[aria-label=${name}]`, "on now");
      expect(mod in specOfFolder(game)).toBe(name === "mine");
    }
    await app.click("History", "//main");
    for (const title of ["Switch to the mod set mine", "Switch to the mod set stock", `Install ${mod}`]) {
      await app.click("Undo…", card(title));
      await app.accept("Undo");
      await app.expectText(`li[aria-label="${title}"]`, "undone");
    }
    const own = Object.entries(specOfFolder(game)).filter(([path]) => !path.startsWith("_hpi-explorer/"));
    expect(Object.fromEntries(own)).toEqual(gog);

    writeFileSync(join(game, "zz.txt"), "new on disk");
    await app.view("Files");
    await app.browser.navigate().refresh();
    await app.expectText("[aria-label=Editor], [aria-label=Preview]", "ARMFARK");
    await app.select("zz.txt");
  });

  test("an export too large for memory is whole", async () => {
    const noise = randomBytes(34 * 1024 * 1024);
    const folder = await temporaryFolder({ "large.ufo": await archiveOf({ noise }, { method: "stored" }) });
    const app = await App.start(browser);
    await app.open(join(folder, "large.ufo"));
    expect(await hashesIn(await app.export())).toEqual(new Map([["noise", sha256(noise)]]));
  });

  test("the page says how to start it where it is opened as a file", async () => {
    const app = await App.start(browser);
    await app.browser.get(pathToFileURL(join(COMMAND, "../../dist/index.html")).href);
    await app.expectText("body", "npm start");
  });
});
