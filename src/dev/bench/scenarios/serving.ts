import { join } from "node:path";
import { inApp, inWindow, settle, timeDrop, timeServed } from "../app-window.ts";
import { serveApp } from "../command.ts";
import { column, printFigure, ratios } from "../figures.ts";
import { writeInstall } from "../made-install.ts";
import { repeat, type Scenario } from "../scenario.ts";

const [ARCHIVES, FILES] = [2000, 300_000];

export const serving: Scenario = async (setting) => {
  const install = await writeInstall(join(setting.folder, "install"), ARCHIVES, FILES);
  const address = await serveApp("0", install);
  const runs = await repeat(setting.runs, async () => ({
    dropped: await inApp(setting, (page) => timeDrop(page, install, FILES)),
    served: await inWindow(setting, (page) => settle().then(() => timeServed(page, address, FILES))),
  }));
  const [dropped, served] = [column(runs, "dropped"), column(runs, "served")];
  printFigure("2,000 archives, 300,000 files: dropped", dropped, "ms");
  printFigure("2,000 archives, 300,000 files: served", served, "ms");
  printFigure("Served ÷ dropped", ratios(served, dropped), "×", { atMost: 0.5 });
};
