import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Page } from "playwright";
import { packFiles } from "../../../formats/hapi/pack-files.ts";
import { CELL_SIDE, TILE_SIDE, TILE_SIZE } from "../../../formats/tnt/terrain.ts";
import { MINIMAP_SIDE } from "../../../formats/tnt/tnt.ts";
import { writeTnt } from "../../../formats/tnt/write-maps.ts";
import { formatNumber } from "../../../wording/format.ts";
import { noise } from "../../testing/packable-bytes.ts";
import { inApp, rowNamed, settle, timeDrop } from "../app-window.ts";
import { writeFolder } from "../disk-data.ts";
import { column, printFigure } from "../figures.ts";
import { fewer, repeat, type Scenario } from "../scenario.ts";
import { timeInPage, watchPage } from "../stopwatch.ts";

const SIDE = 16_384;
const TILES = 30_000;
const PATH = "maps/Vast.tnt";
const FRAME_MS = 16;

export const panning: Scenario = async (setting) => {
  const archive = { path: "vast.ufo", bytes: await packFiles([{ path: PATH, bytes: vastMap() }]) };
  const folder = writeFolder(join(setting.folder, "game"), [archive]);

  const runs = await repeat(fewer(setting.runs), () =>
    inApp(setting, async (page) => {
      await timeDrop(page, folder, 1);
      await page.getByRole("searchbox").fill(PATH);
      const painted = { selector: "canvas.patch" };
      const open = await timeInPage(page, "click", [painted], () => rowNamed(page, PATH).click());
      const zoomAndPan = async (keys: string[]): Promise<number> => {
        for (const key of keys) await page.locator(".surface").press(key);
        await settle();
        return (await watchPage(page, () => pan(page))).longestTask;
      };
      return { open, near: await zoomAndPan(["1"]), far: await zoomAndPan(["-", "-"]) };
    }),
  );

  printFigure(
    `Open a map of ${formatNumber(SIDE)} pixels square, to its first tiles`,
    column(runs, "open"),
    "ms",
  );
  printFigure("Pan it at 100%: longest task", column(runs, "near"), "ms", { atMost: 50 });
  printFigure("Pan it at 25%: longest task", column(runs, "far"), "ms", { atMost: 50 });
};

/** Drags the map by three screens, a step in each frame, and makes sure that new ground was painted. */
async function pan(page: Page): Promise<void> {
  const box = await page.locator(".surface").boundingBox();
  assert(box);
  const oldPatch = await page.locator("canvas.patch").first().elementHandle();
  for (let drag = 0; drag < 3; drag++) {
    for (let step = 0; step <= 30; step++) {
      const share = 0.85 - step / 40;
      await Promise.all([
        page.mouse.move(box.x + box.width * share, box.y + box.height * share),
        setTimeout(FRAME_MS),
      ]);
      if (step === 0) await page.mouse.down();
    }
    await page.mouse.up();
  }
  await settle();
  assert(!(await oldPatch.evaluate(({ isConnected }) => isConnected)), "the map did not move");
  assert((await page.locator("canvas.patch").count()) > 0, "no new ground was painted");
}

function vastMap(): Uint8Array {
  const [cells, columns] = [SIDE / CELL_SIDE, SIDE / TILE_SIDE];
  const heights = noise(cells * cells);
  return writeTnt({
    width: cells,
    height: cells,
    seaLevel: 48,
    heights,
    features: Uint16Array.from(heights, (level) => (level > 250 ? 0 : 0xffff)),
    featureNames: ["Pine"],
    minimap: { width: MINIMAP_SIDE, height: MINIMAP_SIDE, indices: noise(MINIMAP_SIDE ** 2) },
    terrain: {
      columns,
      rows: columns,
      layout: Uint16Array.from({ length: columns * columns }, (_, place) => (place * 7919) % TILES),
      tiles: noise(TILES * TILE_SIZE),
    },
  });
}
