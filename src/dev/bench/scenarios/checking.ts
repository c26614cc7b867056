import assert from "node:assert/strict";
import { join } from "node:path";
import { STOCK } from "../../../layering/profiles.ts";
import { countOf, formatNumber } from "../../../wording/format.ts";
import { baseFiles } from "../../example/base-game.ts";
import { button, inApp, showView, timeDrop } from "../app-window.ts";
import { timeCommand } from "../command.ts";
import { column, LINEAR_GROWTH, printFigure, ratios } from "../figures.ts";
import { writeUnitInstall } from "../made-units.ts";
import { fewer, repeat, type Scenario, type Setting } from "../scenario.ts";
import { timeInPage, watchPage } from "../stopwatch.ts";

const UNITS = 5000;
const SOON = { atMost: 3000 };

export const checking: Scenario = async (setting) => {
  const small = await measure(setting, UNITS / 10);
  const large = await measure(setting, UNITS);
  printFigure("Check, app: time at 10× ÷ time at 1×", ratios(large, small), "×", LINEAR_GROWTH);
};

async function measure(setting: Setting, units: number): Promise<number[]> {
  const folder = join(setting.folder, String(units));
  const files = await writeUnitInstall(folder, units);
  // The finding on the stock game's limit shows that every unit was read.
  const allUnits = units + baseFiles().filter(({ path }) => path.startsWith("units/")).length;
  const counted = allUnits > STOCK.unitLimit ? `There are ${formatNumber(allUnits)} unit types` : "weapon";

  const runs = await repeat(fewer(setting.runs), async () => {
    const command = timeCommand(["check", folder], 1);
    assert(command.printed.includes(counted), "the command did not count every unit");
    return inApp(setting, async (page) => {
      await timeDrop(page, folder, files);
      const findings = { selector: "[aria-label=Findings] [role=option]" };
      const { result: app, longestTask } = await watchPage(page, () =>
        timeInPage(page, "click", [findings], () => showView(page, "Check")),
      );
      await button(page, "By rule").click();
      await page.getByRole("region", { name: "Findings" }).getByText(counted).first().waitFor();
      return { command: command.ms, app, longestTask };
    });
  });

  const name = `Check ${countOf(units, "unit")}`;
  printFigure(`${name}, command`, column(runs, "command"), "ms", SOON);
  printFigure(`${name}, app`, column(runs, "app"), "ms", SOON);
  printFigure(`${name}, app: longest task`, column(runs, "longestTask"), "ms", { atMost: 100 });
  return column(runs, "app");
}
