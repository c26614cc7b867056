import { join } from "node:path";
import type { Page } from "playwright";
import { compareText, foldCase } from "../../../bytes/letter-case.ts";
import { baseName } from "../../../bytes/paths.ts";
import { countOf } from "../../../wording/format.ts";
import { button, inApp, rowNamed, settle, showView, timeDrop } from "../app-window.ts";
import { printFigure } from "../figures.ts";
import { CROWDED_FOLDER, gamePaths, writeGame } from "../made-game.ts";
import { fewer, repeat, type Scenario } from "../scenario.ts";
import { timeInPage } from "../stopwatch.ts";

const [ARCHIVES, FILES] = [2000, 300_000];
const CHANGES = 6;
const INSTANT = { atMost: 100 };

export const changing: Scenario = async (setting) => {
  const loaded = await writeGame(join(setting.folder, "game"), ARCHIVES, FILES);
  const names = gamePaths(FILES)
    .filter((path) => path.startsWith(CROWDED_FOLDER))
    .sort((a, b) => compareText(foldCase(a), foldCase(b)))
    .slice(0, CHANGES)
    .map(baseName);
  const runs = await repeat(fewer(setting.runs), () =>
    inApp(setting, async (page) => {
      await timeDrop(page, loaded, FILES);
      return { edits: await timeEdits(page, names), switches: await timeSwitches(page) };
    }),
  );

  const among = `among ${countOf(FILES, "file")}`;
  for (const [name, times] of [
    [`Change the draft, ${among}`, runs.map(({ edits }) => edits)],
    [`Switch an archive, ${among}`, runs.map(({ switches }) => switches)],
  ] as const) {
    printFigure(
      name,
      times.flatMap((each) => each.slice(1)),
      "ms",
      INSTANT,
    );
    printFigure(
      `${name}: the first, which loads code`,
      times.map(([first]) => first),
      "ms",
    );
  }
};

/** Until the tree, the Layering panel and the status bar all show one more file in the draft. */
async function timeEdits(page: Page, names: string[]): Promise<number[]> {
  await rowNamed(page, CROWDED_FOLDER).click();
  const times = [];
  for (const name of names) {
    await rowNamed(page, name).click();
    await settle();
    const conflicts = await numberInStatusBar(page, "conflict");
    const isConflict =
      (await page.locator("[role=treeitem][aria-selected=true] .tree-hides .tag").count()) > 0;
    const sights = [
      { selector: "[role=treeitem][aria-selected=true] .tree-source", text: "(draft)" },
      { selector: "[aria-label='Sources of this path']", text: "(draft)" },
      { selector: ".status-bar", text: countOf(conflicts + (isConflict ? 0 : 1), "conflict") },
    ];
    times.push(await timeInPage(page, "click", sights, () => page.getByTitle("Add to draft").click()));
  }
  return times;
}

/** Until the status bar counts one archive fewer, and the what-if bar says how many winners that changes. */
async function timeSwitches(page: Page): Promise<number[]> {
  await showView(page, "Archives");
  const times = [];
  for (let index = 0; index < CHANGES; index++) {
    await settle();
    const mounted = await numberInStatusBar(page, "archive");
    const sights = [
      { selector: ".status-bar", text: `${countOf(mounted - 1, "archive")} mounted` },
      { selector: ".what-if-bar", text: "get a different winner" },
    ];
    times.push(
      await timeInPage(page, "click", sights, () => page.getByLabel(`mod100${index}.ufo on`).click()),
    );
    await button(page, "Reset").click();
  }
  return times;
}

async function numberInStatusBar(page: Page, noun: string): Promise<number> {
  const [, number = ""] =
    new RegExp(`([\\d,]+) ${noun}`).exec(await page.locator(".status-bar").innerText()) ?? [];
  return Number(number.replaceAll(",", ""));
}
