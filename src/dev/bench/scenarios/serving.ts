import { join } from "node:path";
import { countOf } from "../../../wording/format.ts";
import { inApp, timeDrop, timeServed } from "../app-window.ts";
import { serveApp } from "../command.ts";
import { column, printFigure, ratios } from "../figures.ts";
import { writeGame } from "../made-game.ts";
import { repeat, type Scenario } from "../scenario.ts";

const ARCHIVES = 2000;

export const serving: Scenario = async (setting) => {
  // A single unit's archive holds about ten files. The larger install is that of the `drop` section.
  for (const files of [20_000, 300_000]) {
    const loaded = await writeGame(join(setting.folder, String(files)), ARCHIVES, files);
    const address = await serveApp("0", loaded);
    const startPage = { ...setting, address: new URL(address).origin };
    const runs = await repeat(setting.runs, async () => ({
      dropped: await inApp(startPage, (page) => timeDrop(page, loaded, files)),
      served: await inApp(startPage, (page) => timeServed(page, address, files)),
    }));
    const [dropped, served] = [column(runs, "dropped"), column(runs, "served")];
    const name = `${countOf(ARCHIVES, "archive")}, ${countOf(files, "file")}`;
    printFigure(`${name}: dropped`, dropped, "ms");
    printFigure(`${name}: served`, served, "ms");
    printFigure(`${name}: served ÷ dropped`, ratios(served, dropped), "×", { atMost: 0.5 });
  }
};
