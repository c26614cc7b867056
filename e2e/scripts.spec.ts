import { validateBytes } from "gltf-validator";
import { archiveContents } from "../src/dev/testing/archive-contents.ts";
import { cobOf } from "../src/dev/testing/asset-files.ts";
import { signModel } from "../src/dev/testing/made-art.ts";
import { expect, test, type App } from "./app.ts";
import { writeFolder } from "./files.ts";

const CREATE = (body: string) => `piece sign0, sign1;\nCreate()\n{\n\t${body}\n}\n`;
const SPIN = "spin sign0 around y-axis speed <90>;";

const writeGame = (body: string, more = {}) =>
  writeFolder("game", {
    "a.ufo": { "objects3d/sign.3do": signModel("a", "a"), "scripts/sign.cob": cobOf(CREATE(body)), ...more },
    "b.ufo": { "scripts/sign.cob": cobOf(CREATE("sleep 5;")) },
  });

const editorOf = ({ page }: App) => page.getByRole("region", { name: "Editor" });
const canvasOf = ({ page }: App) => page.getByRole("img", { name: /^Model / });
const pictureOf = (app: App) => canvasOf(app).evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

async function typeInCreate(app: App, text: string) {
  await editorOf(app).getByRole("textbox").getByText("{").first().click();
  await app.page.keyboard.press("End");
  await app.page.keyboard.insertText(text);
}

/** How many pictures are drawn in a third of a second. */
function countDraws({ page }: App) {
  return page.evaluate(async () => {
    const { prototype } = CanvasRenderingContext2D;
    const original = Object.getOwnPropertyDescriptor(prototype, "drawImage")!;
    let count = 0;
    prototype.drawImage = function (...given: unknown[]) {
      count++;
      Reflect.apply(original.value as () => void, this, given);
    };
    await new Promise((resolve) => setTimeout(resolve, 300));
    Object.defineProperty(prototype, "drawImage", original);
    return count;
  });
}

test("a COB reads as source or as a listing, and two copies diff as source", async ({ app }) => {
  await app.open(await writeGame(SPIN));
  await app.select("scripts/sign.cob");
  await expect(app.preview).toContainText(SPIN);
  await expect(app.preview.getByRole("list", { name: "Outline" })).toHaveText("Create");
  await app.expectAccessible();
  await app.button("Disassembly").click();
  await expect(app.preview).toContainText("spin sign0, y-axis");
  await app.layering.getByRole("button", { name: "Compare" }).first().click();
  await expect(app.page.locator(".cm-changedLine")).toHaveText([/sleep 5|spin sign0/, /sleep 5|spin sign0/]);
});

test("a COB is edited as source, is written only once it compiles, and moves its model at once", async ({
  app,
  page,
}) => {
  const game = await writeGame("");
  await app.open(game);
  await app.select("scripts/sign.cob");
  await app.button("Edit").click();
  await expect(editorOf(app)).toContainText("It compiles");
  await typeInCreate(app, " hide wing; sleep x");
  await expect(page.getByRole("list", { name: "Problems" })).toContainText(
    "scripts/sign.cob:6:20: x is not a variable",
  );
  await expect(page.locator(".cm-lintRange-error")).toHaveText("x");
  await expect(app.sources).toHaveText(["a.ufo", "b.ufo"]);
  await app.expectAccessible();

  // What does not compile yet is not lost.
  await expect(editorOf(app)).toContainText("Text not stored");
  await app.view("Check");
  await expect(app.messages).toContainText("Your text of scripts/sign.cob does not compile");
  await app.drop(await writeFolder("other", { "c.ufo": { "docs/c.txt": "C" } }));
  await expect(app.messages).toContainText("Opened other");
  await app.drop(game);
  await expect(app.messages).toContainText("Opened game");
  await app.button("Show the file").click();
  await app.button("Edit").click();
  await expect(page.getByText("Your text of")).toHaveCount(0);
  await page.getByRole("link", { name: /x is not a variable/ }).click();
  await page.keyboard.insertText(`1; ${SPIN}`);
  await expect(page.getByRole("list", { name: "Problems" })).toHaveText(
    /warning: objects3d\/sign.3do has no piece wing$/,
  );
  await expect.poll(() => countDraws(app)).toBeGreaterThan(1);
  const { bytes, name } = await app.export();
  const files = await archiveContents(bytes, name);
  expect(files.map(({ path, bytes }) => [path, new Uint8Array(bytes)])).toEqual([
    ["scripts/sign.cob", cobOf(CREATE(`hide wing; sleep 1; ${SPIN}`))],
  ]);
});

test("a BOS compiles with the merged files' headers, as one step to undo", async ({ app }) => {
  const sources = {
    "scripts/sign.bos": `#include "Own.H"\r\n${CREATE("")}`,
    "scripts/own.h": "#define WAIT 7",
  };
  await app.open(await writeGame("sleep 1;", sources));
  await app.select("scripts/sign.bos");
  await app.button("Edit").click();
  await expect(editorOf(app)).toContainText("It is not the source of scripts/sign.cob");
  await typeInCreate(app, " sleep WAIT;");
  await expect(editorOf(app)).toContainText("It compiles, and scripts/sign.cob is written");
  await app.select("scripts/sign.cob");
  await expect(app.preview).toContainText("sleep 7;");
  await app.view("Draft");
  await expect(app.button("Remove scripts/sign.bos")).toBeVisible();
  await app.button("Undo").click();
  await expect(app.button("Start an empty draft")).toBeVisible();
});

test("a unit walks, pauses and steps, draws nothing while still, and saves its actions as valid glTF", async ({
  app,
}) => {
  await app.openExample();
  await app.select("objects3d/LUMCOM.3DO");
  await expect(app.button("Move")).toBeVisible();
  await expect.poll(() => countDraws(app)).toBe(0);
  await app.expectAccessible();
  await app.button("Move").click();
  await expect.poll(() => countDraws(app)).toBeGreaterThan(1);
  await app.button("Pause").click();
  await expect.poll(() => countDraws(app)).toBe(0);
  const paused = await pictureOf(app);
  for (let count = 0; count < 4; count++) await app.button("Step one tick").click();
  await expect.poll(() => pictureOf(app)).not.toBe(paused);

  const { bytes } = await app.download(app.button("Save glTF"));
  const { animations } = JSON.parse(bytes.toString("utf8", 20, 20 + bytes.readUInt32LE(12))) as {
    animations: { name: string }[];
  };
  expect(animations.map(({ name }) => name)).toEqual(["Move", "Build", "Aim 1", "Fire 1", "Hit", "Die"]);
  const { issues } = await validateBytes(new Uint8Array(bytes));
  expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
});

test("with reduced motion nothing moves unasked, and an endless script ends with a message", async ({
  app,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await app.open(await writeGame(`${SPIN} while (TRUE) {}`));
  await app.select("objects3d/sign.3do");
  await expect(app.preview).toContainText("Create was stopped");
  await expect.poll(() => countDraws(app)).toBe(0);
  await app.button("Play").click();
  await expect.poll(() => countDraws(app)).toBeGreaterThan(1);
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await expect.poll(() => countDraws(app)).toBe(0);
});

test("Export and Install wait while an edited script does not compile", async ({ app, page }) => {
  await app.open(await writeGame(""));
  await app.select("scripts/sign.cob");
  await app.button("Edit").click();
  await typeInCreate(app, " sleep x");
  await expect(editorOf(app)).toContainText("Text not stored");
  await app.button("Export").click();
  await expect(app.dialog.getByRole("alert")).toContainText("scripts/sign.cob does not compile");
  await expect(app.button("Save", app.dialog)).toBeDisabled();
  await app.button("Cancel", app.dialog).click();

  await app.button("Keep as a BOS").click();
  await expect(editorOf(app)).toContainText("scripts/sign.cob is not written");
  await app.view("Draft");
  await app.button("Install…").click();
  await expect(app.dialog.getByRole("alert")).toContainText("scripts/sign.bos does not compile");
  await page.keyboard.press("Escape");
  await app.button("Export").click();
  await expect(app.dialog.getByRole("alert")).toContainText("the game would run the old scripts/sign.cob");
  await expect(app.button("Save", app.dialog)).toBeDisabled();
  await app.button("Go on without these edits").click();
  await expect(app.button("Save", app.dialog)).toBeEnabled();
});
