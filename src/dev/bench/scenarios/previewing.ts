import { join } from "node:path";
import type { Page } from "playwright";
import { countOf } from "../../../wording/format.ts";
import { inApp, previewOf, rowNamed, settle, timeDrop } from "../app-window.ts";
import { printFigure } from "../figures.ts";
import { unitId, writeUnitGame } from "../made-units.ts";
import type { Scenario } from "../scenario.ts";
import { timeInPage } from "../stopwatch.ts";

const UNITS = 1000;
/** Few enough that their rows are all on screen. */
const MAX_SELECTIONS = 20;

/** Each kind's path, and what is on screen only once its contents are. */
const KINDS = [
  { name: "definition", path: "units/*.FBI", contents: ".cm-line" },
  { name: "picture", path: "unitpics/*.PCX", contents: ".surface canvas" },
  { name: "animation", path: "anims/*_gadget.GAF", contents: ".surface canvas" },
  { name: "model", path: "objects3d/*.3DO", contents: "canvas.surface" },
  { name: "script", path: "scripts/*.COB", contents: ".cm-line" },
];

export const previewing: Scenario = async (setting) => {
  const folder = join(setting.folder, "game");
  const files = await writeUnitGame(folder, UNITS);
  await inApp(setting, async (page) => {
    await timeDrop(page, folder, files);
    for (const { name, path, contents } of KINDS) {
      await page.getByRole("searchbox").fill(path.replace("*", "unit*"));
      const times = [];
      for (let index = 0; index <= Math.min(2 * setting.runs, MAX_SELECTIONS); index++) {
        times.push(await timePreview(page, path.replace("*", unitId(index)), contents));
        await settle();
      }
      const figure = `Show a unit's ${name}, among ${countOf(UNITS, "unit")}`;
      printFigure(figure, times.slice(1), "ms", { atMost: 100 });
      printFigure(`${figure}: the first, which loads code`, times.slice(0, 1), "ms");
    }
  });
};

function timePreview(page: Page, path: string, contents: string): Promise<number> {
  const sights = [previewOf(path), { selector: `[aria-label=Preview] ${contents}` }];
  return timeInPage(page, "click", sights, () => rowNamed(page, path).click());
}
