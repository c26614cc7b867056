import type { Locator } from "@playwright/test";
import { layOut, patched, redRows, u16, u32 } from "../src/dev/testing/asset-files.ts";
import type { FolderSpec } from "../src/dev/testing/game-folders.ts";
import {
  dotsGaf,
  indexed,
  kingdomsMap,
  leaningGaf,
  palFile,
  pcxFile,
  plainMap,
  readPng,
  signModel,
} from "../src/dev/testing/made-art.ts";
import { writeBmp } from "../src/formats/bmp/write-bmp.ts";
import { greyPalette } from "../src/formats/pal/palette.ts";
import { expect, test, type App } from "./app.ts";
import { writeFolder } from "./files.ts";

async function show(app: App, spec: FolderSpec, path: string) {
  await app.open(await writeFolder("Game", spec));
  await app.select(path);
}

/** The colour of a canvas at a share of its width and height. */
function colourAt(canvas: Locator, across = 0, down = 0) {
  return canvas.evaluate(
    (element: HTMLCanvasElement, [x, y]) => [
      ...element.getContext("2d")!.getImageData(element.width * x, element.height * y, 1, 1).data,
    ],
    [across, down],
  );
}

const stage = (app: App) => app.preview.getByRole("img", { name: /^(Picture|Animation|Map|Model) / });
const savedRows = async (app: App, button: string) =>
  redRows(readPng((await app.download(app.button(button))).bytes));

test("a picture zooms about the pointer, pans, and is saved as a PNG", async ({ app, page }) => {
  await show(app, { "a.pcx": pcxFile(0, [1, 2], [3, 4]) }, "a.pcx");
  const canvas = stage(app).locator("canvas");
  await expect(canvas).toHaveCSS("image-rendering", "pixelated");
  const before = (await canvas.boundingBox())!;
  await page.mouse.move(before.x, before.y);
  await page.mouse.wheel(0, -2000);
  await expect(app.button("3200%")).toBeVisible();
  const after = (await canvas.boundingBox())!;
  expect(after.width).toBe(64);
  expect(Math.hypot(after.x - before.x, after.y - before.y)).toBeLessThan(8);
  await page.mouse.down();
  await page.mouse.move(before.x - 20, before.y - 10);
  await page.mouse.up();
  await expect.poll(() => canvas.boundingBox()).toMatchObject({ x: after.x - 20, y: after.y - 10 });
  await page.keyboard.press("0");
  await expect.poll(() => canvas.boundingBox()).toEqual(before);

  expect(await savedRows(app, "Save PNG")).toEqual(["1 2", "3 4"]);
  // The browser's own decoder reads the PNG back.
  await app.drop((await app.download(app.button("Save PNG"))).path);
  await app.select("a.png");
  await expect(stage(app)).toHaveAccessibleName("Picture a.png");
  expect(await colourAt(canvas, 0.5, 0.5)).toEqual([4, 0, 0, 255]);
});

test("an animation plays, steps with its anchor in place, and is saved", async ({ app }) => {
  await show(app, { "a.gaf": leaningGaf() }, "a.gaf");
  const slider = app.preview.getByRole("slider", { name: "Frame" });
  await expect(slider).toHaveValue("2");
  await app.button("Pause").click();
  const canvas = stage(app).locator("canvas");
  await slider.fill("1");
  await expect(canvas).toHaveAttribute("width", "2");
  const first = (await canvas.boundingBox())!;
  await app.button("Next frame").click();
  await expect.poll(() => canvas.boundingBox()).toEqual({ x: first.x + 4, y: first.y, width: 4, height: 8 });
  expect(await savedRows(app, "Save frame")).toEqual(["3", "4"]);
  expect(await savedRows(app, "Save sheet")).toEqual(["1 2 . 3", ". . . 4"]);
  await app.preview.getByRole("listbox").press("ArrowDown");
  await expect(app.preview).toContainText("bare has no frames");
});

const SIGN = {
  "objects3d/sign.3do": signModel("logo", "logo", "lost"),
  "textures/logos.gaf": dotsGaf({ logo: [250, 60] }),
  "palettes/palette.pal": palFile(0),
};

test("a model has team colours, pieces to hide, named gaps, and a glTF", async ({ app }) => {
  await show(app, SIGN, "objects3d/sign.3do");
  await expect(app.preview).toContainText(/lack 1 texture.*: lost\./);
  const middle = () => colourAt(stage(app), 0.5, 0.5);
  await expect.poll(async () => (await middle())[0]).toBeGreaterThan(180);
  await app.preview.getByLabel("Team colour").selectOption("Team 2");
  await expect.poll(async () => (await middle())[0]).toBeLessThan(90);

  const { name, bytes } = await app.download(app.button("Save glTF"));
  expect([name, bytes.toString("latin1", 0, 4), bytes.readUInt32LE(8)]).toEqual([
    "sign.glb",
    "glTF",
    bytes.length,
  ]);
  const gltf = JSON.parse(bytes.toString("utf8", 20, 20 + bytes.readUInt32LE(12))) as Record<
    string,
    { name?: string }[]
  >;
  expect(gltf.nodes.flatMap((node) => node.name ?? []).sort()).toEqual(["sign0", "sign1", "sign2"]);
  expect([gltf.meshes.length, gltf.images.length]).toEqual([3, 1]);

  const alpha = async () => (await middle())[3];
  await app.preview.getByRole("checkbox", { name: "sign1" }).uncheck();
  await expect.poll(alpha).toBe(0);
  await app.preview.getByRole("checkbox", { name: "sign1" }).check();
  await expect.poll(alpha).toBe(255);
  // A face has no back, so half a turn leaves nothing to see.
  for (let turn = 0; turn < 12; turn++) await stage(app).press("ArrowLeft");
  await expect.poll(alpha).toBe(0);
  await app.button("Fit").click();
  await app.button("Wireframe").click();
  await expect.poll(async () => (await colourAt(stage(app), 0.45, 0.5))[3]).toBe(0);
});

test("without WebGL a model says so, and still lists its pieces", async ({ app, page }) => {
  await page.evaluate(() => {
    const { prototype } = HTMLCanvasElement;
    prototype.getContext = new Proxy(Reflect.get(prototype, "getContext"), {
      apply: (original, canvas, args): unknown =>
        args[0] === "2d" ? Reflect.apply(original, canvas, args) : null,
    });
  });
  await show(app, SIGN, "objects3d/sign.3do");
  await expect(app.preview).toContainText("no WebGL");
  await expect(app.preview.getByRole("list", { name: "Pieces" })).toHaveText("sign0sign1sign2");
});

test("a map draws only what is on screen, with its overlays", async ({ app }) => {
  await app.openExample();
  await app.select("maps/Twin Isles.TNT");
  await expect(stage(app)).toHaveText("1234");
  await app.button("Start positions").click();
  await expect(stage(app)).toHaveText("");
  await stage(app).hover();
  await expect(app.preview).toContainText(/x 7\d\d, z 6\d\d · height \d+/);

  const patches = stage(app).locator(".patch");
  await expect(patches).toHaveCount(4);
  const sea = await colourAt(patches.first());
  await app.button("Water").click();
  await expect.poll(async () => (await colourAt(patches.first()))[2]).toBeGreaterThan(sea[2] + 50);
  for (let step = 0; step < 5; step++) await app.button("Zoom in").click();
  await expect(app.button("800%")).toBeVisible();
  await expect(patches).toHaveCount(2);
  const { bytes } = await app.download(app.button("Save PNG"));
  expect([bytes.readUInt32BE(16), bytes.readUInt32BE(20)]).toEqual([1536, 1280]);
});

test("a Kingdoms map shows its minimap and its heights", async ({ app }) => {
  await show(app, { "k.tnt": kingdomsMap() }, "k.tnt");
  await expect(app.preview).toContainText("keeps its ground in other files");
  expect(await colourAt(stage(app).locator("canvas").first())).toEqual([7, 7, 7, 255]);
  await app.button("Heights").click();
  await expect.poll(() => colourAt(stage(app).locator(".patch"))).toEqual([132, 182, 92, 255]);
});

test("a sound with no header plays, and is saved as a plain WAV", async ({ app }) => {
  const samples = new Uint8Array(2205).map((_, at) => at % 200);
  await show(app, { "honk.wav": samples }, "honk.wav");
  const audio = app.preview.locator("audio");
  await audio.evaluate((player: HTMLAudioElement) => player.play());
  await expect(audio).toHaveJSProperty("duration", 0.2);
  const { bytes } = await app.download(app.button("Save WAV"));
  expect(bytes.toString("latin1", 0, 4)).toBe("RIFF");
  expect([...bytes.subarray(44, 44 + samples.length)]).toEqual([...samples]);
});

async function isPaletteStored() {
  const settled = <T>(request: IDBRequest<T>) =>
    new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await settled(indexedDB.open("hpi-explorer"));
  return Boolean(await settled(database.transaction("records").objectStore("records").get("palette")));
}

test("a lone mod takes a remembered palette, a chosen one, or greys", async ({ app, page }) => {
  const mod = await writeFolder("Mod", { "a.gaf": dotsGaf({ dot: [5] }) });
  const expectPalette = async (words: string, green: number) => {
    await expect(app.preview).toContainText(`Palette: ${words}`);
    await expect
      .poll(() => colourAt(stage(app).locator("canvas")))
      .toEqual([5, green, expect.any(Number), 255]);
  };
  const choose = async (name: string, bytes: Uint8Array) => {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByText("Choose a palette").click(),
    ]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });
  };

  const game = { "totala1.hpi": { "palettes/palette.pal": palFile(100), "a.gaf": dotsGaf({ dot: [5] }) } };
  await show(app, game, "a.gaf");
  await expectPalette("from totala1.hpi", 100);
  await expect.poll(() => page.evaluate(isPaletteStored)).toBe(true);
  await app.drop(mod);
  await expect(app.messages).toContainText("Opened Mod");
  await app.select("a.gaf");
  await expectPalette("remembered from totala1.hpi", 100);

  await choose("short.pal", new Uint8Array(768));
  await expect(app.messages).toContainText("short.pal");
  await choose("mine.pal", palFile(200));
  await expectPalette("mine.pal, chosen", 200);
  await app.start();
  await app.open(mod);
  await app.select("a.gaf");
  await expectPalette("mine.pal, chosen", 200);
  await page.getByRole("link", { name: "Forget it" }).click();
  await expectPalette("greys", 5);
});

test("a large folder is a list or a grid of only the rows on screen, in any order", async ({ app }) => {
  const files = Array.from(
    { length: 2000 },
    (_, n) => [`big/f${1000 + n}.txt`, "x".repeat(n === 700 ? 9 : 1)] as const,
  );
  await app.open(
    await writeFolder("Game", { "a.ufo": { ...Object.fromEntries(files), "big/sub/a.txt": "" } }),
  );
  await app.tree.getByRole("treeitem", { name: "big" }).click();
  const list = app.preview.getByRole("list", { name: "Contents" });
  const items = list.getByRole("link");
  await expect(items.first()).toContainText("sub");
  for (const mode of ["Thumbnails", "List"]) {
    await app.button(mode).click();
    await expect(items.nth(1)).toContainText("f1000.txt");
    await list.evaluate((element) => element.parentElement!.scrollTo(0, 1e6));
    await expect(items.last()).toContainText("f2999.txt");
    expect(await items.count()).toBeLessThan(50);
  }
  await app.button("Size").click();
  await app.button("Size ascending").click();
  await expect(items.nth(1)).toContainText("f1700.txt");
  await items.nth(1).click();
  await expect(app.preview).toContainText("xxxxxxxxx");
});

test("a damaged, empty or oversized file gives its cause and its bytes", async ({ app }) => {
  const bmp = writeBmp(indexed([1]), greyPalette());
  const cases: Record<string, [Uint8Array | string, RegExp]> = {
    "a.pcx": [pcxFile(0, [1]).subarray(0, 200), /may be cut short/],
    "a.png": ["not a picture", /cannot decode it/],
    "a.bmp": [patched(bmp, 18, u32(20_000, 1)), /20,000 pixels along one side/],
    "a.pal": ["short", /palette/],
    "a.gaf": [leaningGaf().subarray(0, 40), /an entry/],
    "a.3do": [signModel("a").subarray(0, 60), /lies outside the file/],
    "a.tnt": [patched(plainMap(), 24, u32(1)), /uses tile 1, and has only 1/],
    "a.sct": ["x".repeat(64), /version/],
    "a.cob": ["x".repeat(64), /the limit is 4,096/],
    "a.wav": ["RIFF....AVI ", /not a sound/],
  };
  const spec = Object.fromEntries(Object.entries(cases).map(([path, [content]]) => [path, content]));
  await show(app, { "m.ufo": { ...spec, "empty.3do": "" } }, "empty.3do");
  await expect(app.preview).toContainText("the file is empty");
  for (const [path, [, cause]] of Object.entries(cases)) {
    await app.select(path);
    await expect(app.preview.getByRole("alert")).toContainText(`${path} in m.ufo cannot be shown`);
    await expect(app.preview.getByRole("alert")).toContainText(cause);
    await expect(app.preview.getByRole("group", { name: "Bytes" })).toContainText("00000000");
  }
});

test("running down a folder ends on the right preview, with one GL context and no object URL left", async ({
  app,
  page,
}) => {
  const summarizeCounts = await page.evaluateHandle(() => {
    const counts = { contexts: 0, urls: 0 };
    const watch = (owner: object, name: string, note: (args: unknown[]) => unknown) =>
      Reflect.set(
        owner,
        name,
        new Proxy(Reflect.get(owner, name) as () => unknown, {
          apply: (original, self, args): unknown => (note(args), Reflect.apply(original, self, args)),
        }),
      );
    watch(HTMLCanvasElement.prototype, "getContext", ([kind]) => kind !== "2d" && counts.contexts++);
    watch(URL, "createObjectURL", () => counts.urls++);
    watch(URL, "revokeObjectURL", () => counts.urls--);
    return counts;
  });
  const kinds = { "3do": signModel("a"), bmp: writeBmp(indexed([1]), greyPalette()), wav: "samples" };
  const files = Array.from({ length: 20 }, (_, n) =>
    Object.entries(kinds).map(([kind, content]) => [`f${10 + n}.${kind}`, content] as const),
  ).flat();
  await app.open(
    await writeFolder("Game", { "a.ufo": { ...Object.fromEntries(files), "z.pcx": pcxFile(0, [77]) } }),
  );
  await app.tree.getByRole("treeitem").first().click();
  for (const [index, [path]] of files.entries()) {
    // The first few are given time to show; the rest are run past.
    if (index < 9) await expect(app.preview.getByRole("img", { name: path })).toBeVisible();
    await page.keyboard.press("ArrowDown", { delay: 15 });
  }
  await expect(stage(app)).toHaveAccessibleName("Picture z.pcx");
  expect(await colourAt(stage(app).locator("canvas"))).toEqual([77, 0, 0, 255]);
  await expect.poll(() => summarizeCounts.jsonValue()).toEqual({ contexts: 1, urls: 0 });
});

test("two copies that are not text are compared as two previews", async ({ app, page }) => {
  const archive = (texture: string) => ({ "sign.3do": signModel(texture) });
  const art = { "textures/t.gaf": dotsGaf({ bright: [250], dark: [30] }) };
  await show(app, { "a.ufo": archive("bright"), "b.ufo": archive("dark"), ...art }, "sign.3do");
  await app.layering.getByRole("button", { name: "Compare" }).click();
  const models = page.getByRole("region", { name: "Comparison" }).getByRole("img", { name: "Model" });
  await expect(models).toHaveCount(2);
  const colours = await Promise.all([0, 1].map((side) => colourAt(models.nth(side), 0.5, 0.5)));
  expect(colours.map(([red, , , alpha]) => [red > 128, alpha]).sort()).toEqual([
    [false, 255],
    [true, 255],
  ]);
  await app.expectAccessible();
});

test("text is read in a chosen encoding, and a byte order mark or UTF-16 is named", async ({ app, page }) => {
  const spec = {
    "ru.txt": Uint8Array.of(0xd2, 0xe0, 0xed, 0xea),
    "bom.tdf": Buffer.from("\ufeff[A]{}"),
    "wide.tdf": Buffer.from("\ufeff[Wide]{}", "utf16le"),
  };
  await show(app, spec, "ru.txt");
  await expect(app.preview).toContainText("Òàíê");
  await app.preview.getByLabel("Encoding").selectOption("windows-1251");
  await expect(app.preview).toContainText("Танк");
  await app.select("bom.tdf");
  await expect(app.preview).toContainText("starts with a UTF-8 byte order mark");
  await app.select("wide.tdf");
  await expect(app.preview).toContainText("saved as UTF-16");
  await page.getByRole("link", { name: "Read as UTF-16 LE" }).click();
  await expect(app.preview).toContainText("[Wide]{}");
});

test("every viewer shows the example and is accessible", async ({ app, page }) => {
  // Tall enough for the open folder, as the tree is not what is judged here.
  await page.setViewportSize({ width: 1280, height: 1000 });
  await page.emulateMedia({ reducedMotion: "reduce" });
  await app.openExample();
  await app.tree.getByRole("treeitem", { name: "objects3d" }).click();
  await expect(app.preview.locator("canvas")).toHaveCount(10);
  await app.expectAccessible({ inDarkToo: true });
  const facts = {
    "bitmaps/desert.BMP": "320 × 240",
    "palettes/palette.PAL": "253254255",
    "anims/effects.GAF": "2 sub-frames",
    "objects3d/LUMCOM.3DO": "teampaint",
    "maps/Twin Isles.TNT": "Sea level 48",
    "sections/Islet.SCT": "256 × 256",
    "scripts/BULWARK.COB": "QueryPrimary",
    "sounds/fanfare.WAV": "DIGI",
  };
  for (const [path, fact] of Object.entries(facts)) {
    await app.select(path);
    await expect(app.preview).toContainText(fact);
    await app.expectAccessible({ inDarkToo: true, within: "[aria-label=Preview]" });
  }
});

test("a model of 4,096 nested pieces is drawn and saved", async ({ app }) => {
  const END = 4096 * 52;
  // Each piece is the same triangle, and the child of the one before.
  const pieces = Array.from({ length: 4096 }, (_, index) =>
    u32(1, 3, 1, -1, 0, 9, 0, 0, 0, END, END + 36, 0, index < 4095 ? (index + 1) * 52 : 0),
  );
  const triangle = [u32(0, 0, 0, 65536, 0, 0, 0, 65536, 0), u32(5, 3, 0, END + 68, 0, 0, 0, 1), u16(0, 1, 2)];
  await show(app, { "objects3d/deep.3do": layOut({ 0: [...pieces, ...triangle] }) }, "objects3d/deep.3do");
  await expect(stage(app)).toBeVisible();
  expect((await app.download(app.preview.getByRole("button", { name: "glTF" }))).name).toBe("deep.glb");
});
