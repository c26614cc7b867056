import { zipSync } from "fflate";
import { join } from "node:path";
import { packFiles } from "../../../formats/hapi/pack-files.ts";
import { countOf } from "../../../wording/format.ts";
import { inApp, timeDrop } from "../app-window.ts";
import { writeFolder } from "../disk-data.ts";
import { column, LINEAR_GROWTH, printFigure, ratios, type Target } from "../figures.ts";
import { madeFiles } from "../made-game.ts";
import { fewer, repeat, type Scenario, type Setting } from "../scenario.ts";

const MOST_FILES = 100_000;

export const unzipping: Scenario = async (setting) => {
  const [small, large] = [
    await measure(setting, MOST_FILES / 10, { atMost: 4 }),
    await measure(setting, MOST_FILES),
  ];
  printFigure("Drop a zip: time at 10× ÷ time at 1×", ratios(large, small), "×", LINEAR_GROWTH);
};

async function measure(setting: Setting, count: number, target?: Target): Promise<number[]> {
  const files = madeFiles(0, count);
  const folder = writeFolder(join(setting.folder, String(count)), [
    { path: "mod.zip", bytes: zipSync(Object.fromEntries(files.map(({ path, bytes }) => [path, bytes]))) },
    { path: "mod.ufo", bytes: await packFiles(files) },
  ]);
  const drop = (name: string): Promise<number> =>
    inApp(setting, (page) => timeDrop(page, join(folder, name), count));
  const runs = await repeat(fewer(setting.runs), async () => ({
    zip: await drop("mod.zip"),
    archive: await drop("mod.ufo"),
  }));
  const [name, times] = [`Drop a zip of ${countOf(count, "small file")}`, column(runs, "zip")];
  printFigure(name, times, "ms");
  printFigure(`${name}: time ÷ the same as a .ufo`, ratios(times, column(runs, "archive")), "×", target);
  return times;
}
