import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Page } from "playwright";
import { countOf, formatNumber } from "../../../wording/format.ts";
import { button, inApp, settle, showView, timeDrop } from "../app-window.ts";
import { column, printFigure } from "../figures.ts";
import { unitId, writeUnitGame } from "../made-units.ts";
import { fewer, repeat, type Scenario } from "../scenario.ts";
import { timeInPage, watchPage, type Sight } from "../stopwatch.ts";

const UNITS = 5000;
/** The app reads the definitions meanwhile. */
const PAUSE_MS = 3000;

const firstRow = (text: string): Sight => ({ selector: "[role=grid] [aria-rowindex='2']", text });
const status = (text: string): Sight => ({ selector: "[role=status]", text });

export const tabling: Scenario = async (setting) => {
  const folder = join(setting.folder, "game");
  const files = await writeUnitGame(folder, UNITS);
  const atOnce = await repeat(fewer(setting.runs), () =>
    inApp(setting, async (page) => {
      await timeDrop(page, folder, files);
      return timeOpening(page);
    }),
  );
  const runs = await repeat(fewer(setting.runs), () =>
    inApp(setting, async (page) => {
      await timeDrop(page, folder, files);
      await setTimeout(PAUSE_MS);
      const { result, longestTask } = await watchPage(page, () => useTable(page));
      return { ...result, longestTask };
    }),
  );

  const opening = `Open the table of ${countOf(UNITS, "unit")}`;
  printFigure(`${opening}, straight after the drop`, atOnce, "ms", { atMost: 1000 });
  printFigure(`${opening}, 3 s after the drop`, column(runs, "open"), "ms", { atMost: 1000 });
  printFigure("Sort it by a column", column(runs, "sort"), "ms", { atMost: 100 });
  printFigure("Filter it by a key", column(runs, "filter"), "ms", { atMost: 100 });
  printFigure("Edit every row: show the changes", column(runs, "review"), "ms");
  printFigure("Edit every row: apply them, to the new cells", column(runs, "edit"), "ms", { atMost: 2000 });
  printFigure("Longest task meanwhile", column(runs, "longestTask"), "ms", { atMost: 100 });
};

function timeOpening(page: Page): Promise<number> {
  return timeInPage(page, "click", [firstRow("totala1.hpi")], () => showView(page, "Definitions"));
}

async function useTable(page: Page): Promise<Record<"open" | "sort" | "filter" | "review" | "edit", number>> {
  const open = await timeOpening(page);
  const bySource = button(page.getByRole("grid"), "Source");
  await bySource.click();
  await settle();
  const lastSource = `${unitId(UNITS - 10)}.ufo`;
  const sort = await timeInPage(page, "click", [firstRow(lastSource)], () => bySource.click());

  const search = page.getByLabel("Search definitions");
  await search.fill("UnitName~UNIT");
  await settle();
  const filter = await timeInPage(
    page,
    "keydown",
    [status("1,000 units"), firstRow(`${unitId(1990)}.ufo`)],
    () => search.press("1"),
  );
  await search.press("Backspace");

  await button(page, "Change all…").click();
  await settle();
  const review = await timeInPage(page, "keydown", [status(`${formatNumber(UNITS)} changes`)], () =>
    page.keyboard.press("2"),
  );
  const edit = await timeInPage(page, "click", [{ selector: "[role=grid] .changed" }], () =>
    button(page, "Apply to the draft").click(),
  );
  return { open, sort, filter, review, edit };
}
