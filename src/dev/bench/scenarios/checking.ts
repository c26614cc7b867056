import assert from "node:assert/strict";
import { join } from "node:path";
import type { Page } from "playwright";
import { STOCK } from "../../../layering/profiles.ts";
import { countOf, formatNumber } from "../../../wording/format.ts";
import { baseFiles } from "../../example/base-game.ts";
import { button, inApp, settle, showView, timeDrop } from "../app-window.ts";
import { timeCommand } from "../command.ts";
import { column, LINEAR_GROWTH, printFigure, ratios } from "../figures.ts";
import { unitId, writeUnitGame } from "../made-units.ts";
import { fewer, repeat, type Scenario, type Setting } from "../scenario.ts";
import { timeInPage, watchPage } from "../stopwatch.ts";

const UNITS = 5000;
const EDITS = 3;
const FINDINGS = { selector: "[aria-label=Findings] [role=option]" };
const SOON = { atMost: 3000 };

export const checking: Scenario = async (setting) => {
  const small = await measure(setting, UNITS / 10);
  const large = await measure(setting, UNITS);
  printFigure("Check, app: time at 10× ÷ time at 1×", ratios(large, small), "×", LINEAR_GROWTH);
};

async function measure(setting: Setting, units: number): Promise<number[]> {
  const folder = join(setting.folder, String(units));
  const files = await writeUnitGame(folder, units);
  // The finding on the stock game's limit shows that every unit was read.
  const allUnits = units + baseFiles().filter(({ path }) => path.startsWith("units/")).length;
  const counted = allUnits > STOCK.unitLimit ? `There are ${formatNumber(allUnits)} unit types` : "weapon";

  const runs = await repeat(fewer(setting.runs), async () => {
    const command = timeCommand(["check", folder], 1);
    assert(command.printed.includes(counted), "the command did not count every unit");
    return inApp(setting, async (page) => {
      await timeDrop(page, folder, files);
      const { result: app, longestTask } = await watchPage(page, () =>
        timeInPage(page, "click", [FINDINGS], () => showView(page, "Check")),
      );
      await button(page, "By rule").click();
      await page.getByRole("region", { name: "Findings" }).getByText(counted).first().waitFor();
      const planning = await watchPage(page, () => timeFix(page));
      await button(page, "Findings").click();
      const again = [];
      for (let edit = 0; edit < EDITS; edit++) again.push(await timeRecheck(page, unitId(edit)));
      return {
        command: command.ms,
        app,
        longestTask,
        again,
        fix: planning.result,
        fixTask: planning.longestTask,
      };
    });
  });

  const name = `Check ${countOf(units, "unit")}`;
  printFigure(`${name}, command`, column(runs, "command"), "ms", SOON);
  printFigure(`${name}, app`, column(runs, "app"), "ms", SOON);
  printFigure(`${name}, app: longest task`, column(runs, "longestTask"), "ms", { atMost: 100 });
  printFigure(`${name}, again after one edit`, column(runs, "again").flat(), "ms", { atMost: 300 });
  printFigure(`${name}: plan the fix`, column(runs, "fix"), "ms");
  printFigure(`${name}: longest task of planning the fix`, column(runs, "fixTask"), "ms", { atMost: 100 });
  return column(runs, "app");
}

function timeFix(page: Page): Promise<number> {
  return timeInPage(page, "click", [{ selector: ".fix-diff .cm-line" }], () =>
    button(page, "Review the fix").click(),
  );
}

/** Mistypes a key in the unit's file, and goes straight to Check. */
async function timeRecheck(page: Page, unit: string): Promise<number> {
  await showView(page, "Files");
  await page.getByRole("searchbox").fill(`units/${unit}.fbi`);
  await page.getByRole("treeitem", { name: `units/${unit}.fbi` }).click();
  await button(page, "Edit").click();
  await page.getByRole("region", { name: "Editor" }).locator(".cm-line", { hasText: "UnitName=" }).click();
  await page.keyboard.press("End");
  await settle();
  await page.keyboard.insertText(" MaxDamge=1;");
  await button(page, "Done").click();
  const ms = await timeInPage(page, "click", [FINDINGS], () => showView(page, "Check"));
  const filter = page.getByLabel("Filter the findings");
  await filter.fill("MaxDamge");
  await page.getByRole("region", { name: "Findings" }).getByText("Misspelt keys").waitFor();
  await page.getByRole("region", { name: "Finding", exact: true }).getByText(unit).first().waitFor();
  await filter.fill("");
  return ms;
}
