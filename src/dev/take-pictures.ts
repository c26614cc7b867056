// npm run pictures: takes the manual's pictures of the built-in example again, from the built app.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import {
  DitherMethod,
  ImageMagick,
  initializeImageMagick,
  MagickFormat,
  QuantizeSettings,
} from "@imagemagick/magick-wasm";
import { chromium, type Page } from "playwright";
import { browserOptions } from "./testing/browser.ts";

const PROJECT = join(import.meta.dirname, "../..");
const FOLDER = join(PROJECT, "docs/pictures");
/** Models and thumbnails are drawn a moment after their text appears. */
const DRAWING_MS = 2000;

/** Each starts with the example newly opened. */
const PICTURES: Record<string, (page: Page) => Promise<void>> = {
  async files(page) {
    await page.getByRole("treeitem", { name: "objects3d" }).click();
    await page.getByRole("treeitem", { name: "LUMTANK.3DO" }).click();
    await page.getByRole("button", { name: "Wireframe" }).waitFor();
  },
  async check(page) {
    await openView(page, "Check");
    await page.getByRole("option", { name: "share weapon ID" }).first().click();
  },
  async table(page) {
    await openView(page, "Definitions");
    await page.getByLabel("Search definitions").fill("kind=aircraft");
    await page.getByRole("button", { name: "Change all…" }).click();
    await page.getByRole("textbox", { name: "Value" }).fill("1.1");
    await page.getByRole("button", { name: "Apply to the draft" }).waitFor();
  },
  async unit(page) {
    await openView(page, "Definitions");
    await page.getByRole("grid").getByRole("link", { name: "LUMTANK", exact: true }).click();
    await page.getByRole("button", { name: "Clone…" }).waitFor();
  },
};

async function openView(page: Page, name: string): Promise<void> {
  await page.getByRole("navigation").getByRole("button", { name }).click();
  await page.getByRole("main", { name }).waitFor();
}

/** With 256 colours, a screenshot takes a third of the room. */
function withPalette(png: Uint8Array): Uint8Array {
  return ImageMagick.read(png, (image) => {
    image.quantize(Object.assign(new QuantizeSettings(), { colors: 256, ditherMethod: DitherMethod.No }));
    image.strip();
    image.quality = 90;
    return image.write(MagickFormat.Png8, (bytes) => bytes.slice());
  });
}

const magick = createRequire(import.meta.url).resolve("@imagemagick/magick-wasm/magick.wasm");
await initializeImageMagick(readFileSync(magick));
mkdirSync(FOLDER, { recursive: true });
const browser = await chromium.launch(browserOptions());
const server = spawn(process.execPath, [join(PROJECT, "lib/cli.js"), "serve", "--port", "0", "--no-open"]);
try {
  const [address] = (await once(server.stdout, "data", { signal: AbortSignal.timeout(30_000) })) as Buffer[];
  for (const [name, prepare] of Object.entries(PICTURES)) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });
    await page.goto(String(address));
    await page.getByRole("button", { name: "Try the example" }).click();
    await page.getByRole("tree").waitFor();
    await prepare(page);
    await page.waitForTimeout(DRAWING_MS);
    writeFileSync(join(FOLDER, `${name}.png`), withPalette(await page.screenshot()));
    await page.close();
  }
} finally {
  server.kill();
  await browser.close();
}
