import assert from "node:assert/strict";
import { join } from "node:path";
import { countOf } from "../../../wording/format.ts";
import { inApp, timeDrop } from "../app-window.ts";
import { weighPage } from "../browser-memory.ts";
import { column, LINEAR_GROWTH, printFigure, ratios } from "../figures.ts";
import { writeGame, writeLooseGame } from "../made-game.ts";
import { fewer, repeat, type Scenario, type Setting } from "../scenario.ts";
import { watchPage } from "../stopwatch.ts";
import { timeBareDrop } from "./bare-drop.ts";

/** A wait longer than this must show progress. */
const NOTICED_MS = 1000;

export const dropping: Scenario = async (setting) => {
  const loaded = await writeGame(join(setting.folder, "install"), 30, 30_000);
  const times = await repeat(setting.runs, () => inApp(setting, (page) => timeDrop(page, loaded, 30_000)));
  printFigure("Drop 30 archives, 30,000 files", times, "ms", { atMost: 500 });

  for (const [kind, archives, files] of [
    ["archives", 2000, 300_000],
    ["loose files", 0, 20_000],
  ] as const) {
    const small = await measure(setting, archives / 10, files / 10, false);
    const large = await measure(setting, archives, files, true);
    printFigure(`Drop ${kind}: time at 10× ÷ time at 1×`, ratios(large, small), "×", LINEAR_GROWTH);
  }
};

async function measure(
  setting: Setting,
  archives: number,
  files: number,
  isFullSize: boolean,
): Promise<number[]> {
  const folder = join(setting.folder, `${archives}-${files}`);
  if (archives > 0) await writeGame(folder, archives, files);
  else writeLooseGame(folder, files);

  const runs = await repeat(fewer(setting.runs), async () => {
    const bare = await timeBareDrop(setting, folder, archives || files);
    const { result, ...watched } = await inApp(setting, (page) =>
      watchPage(page, async () => {
        const ms = await timeDrop(page, folder, files);
        const start = performance.now();
        await page
          .locator(".status-bar")
          .getByText(/ [KMG]B · /)
          .waitFor();
        return { ms, whole: ms + performance.now() - start };
      }),
    );
    assert(result.ms < NOTICED_MS || watched.progressSteps > 1, "the drop showed no progress");
    return { bare, ...result, ...watched };
  });
  // Apart, because sampling takes time that the baseline would not pay.
  const { heapBytes } = await inApp(setting, (page) => weighPage(page, () => timeDrop(page, folder, files)));

  const name = `Drop ${archives > 0 ? `${countOf(archives, "archive")}, ${countOf(files, "file")}` : countOf(files, "loose file")}`;
  const [times, bare] = [column(runs, "ms"), column(runs, "bare")];
  printFigure(name, times, "ms");
  printFigure(`${name}: peak heap`, [heapBytes], "MB", { atMost: 400 });
  if (isFullSize) {
    printFigure(`${name}: bare listing and reads`, bare, "ms");
    printFigure(`${name}: time ÷ bare`, ratios(times, bare), "×", { atMost: archives > 0 ? 1.5 : 0.5 });
    printFigure(`${name}: longest task`, column(runs, "longestTask"), "ms", { atMost: 100 });
    if (archives === 0) printFigure(`${name}: until every size is known`, column(runs, "whole"), "ms");
  }
  return times;
}
