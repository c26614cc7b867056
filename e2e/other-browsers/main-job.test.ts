import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Key } from "selenium-webdriver";
import { describe, expect, test } from "vitest";
import { foldCase } from "../../src/bytes/letter-case.ts";
import { exampleFiles } from "../../src/dev/example/example-files.ts";
import { archiveContents } from "../../src/dev/testing/archive-contents.ts";
import { archiveOf, workspaceOf } from "../../src/dev/testing/game-folders.ts";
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
      ["scripts/LUMTANK.COB", "table", "QueryPrimary"],
      ["sounds/ready.WAV", "audio", "11,025 Hz"],
    ] as const) {
      await app.select(path);
      await app.find(`${PREVIEW} ${part}`);
      await app.expectText(PREVIEW, text);
    }
    await app.click("Check");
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
    await app.click("Edit");
    await (await app.find("[aria-label=Editor] .cm-content")).click();
    await app.browser
      .actions()
      .keyDown(Key.CONTROL)
      .sendKeys(Key.HOME)
      .keyUp(Key.CONTROL)
      .sendKeys("mine ")
      .perform();
    await app.expectText("[aria-label=Editor]", /Draft stored in this browser[^]*mine /);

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
