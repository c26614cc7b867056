import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { GAF_ENCODING } from "../../../formats/gaf/gaf-frame.ts";
import { writeGaf } from "../../../formats/gaf/write-gaf.ts";
import { packFiles } from "../../../formats/hapi/pack-files.ts";
import { inApp, rowNamed, timeDrop } from "../app-window.ts";
import { weighPage } from "../browser-memory.ts";
import { writeFolder } from "../disk-data.ts";
import { printFigure } from "../figures.ts";
import type { Scenario } from "../scenario.ts";

const SIDE = 4096;
const PATH = "anims/vast.gaf";
const PLAYING_MS = 5000;

export const hugeFrames: Scenario = async (setting) => {
  // Each row is its length, and one command that repeats a colour 64 times.
  const data = Uint8Array.from({ length: 4 * SIDE }, (_, place) => [2, 0, 0xfe, 200][place % 4]);
  const frame = { width: SIDE, height: SIDE, key: 9, encoding: GAF_ENCODING.packed, data };
  const bytes = writeGaf([{ name: "vast", ticks: 1, frames: Array.from({ length: 50 }, () => frame) }]);
  const archive = { path: "vast.ufo", bytes: await packFiles([{ path: PATH, bytes }]) };
  const folder = writeFolder(join(setting.folder, "game"), [archive]);

  const { heapBytes, browserBytes } = await inApp(setting, async (page) => {
    await timeDrop(page, folder, 1);
    await page.getByRole("searchbox").fill(PATH);
    return weighPage(page, async () => {
      await rowNamed(page, PATH).click();
      const shown = new Set<string>();
      for (let look = 0; look < 10; look++) {
        await setTimeout(PLAYING_MS / 10);
        shown.add(await page.getByRole("slider", { name: "Frame" }).inputValue());
      }
      assert(shown.size > 1, "the animation did not play");
    });
  });
  const name = "Play frames of 4,096 pixels square";
  printFigure(`${name}: peak heap and buffers`, [heapBytes], "MB", { atMost: 300 });
  if (browserBytes) printFigure(`${name}: whole browser's rise`, [browserBytes], "MB", { atMost: 300 });
};
