import { join } from "node:path";
import type { Page } from "playwright";
import { compareText, foldCase } from "../../../bytes/letter-case.ts";
import { baseName } from "../../../bytes/paths.ts";
import { countOf } from "../../../wording/format.ts";
import { inApp, previewOf, rowNamed, settle, timeDrop, treeRow } from "../app-window.ts";
import { column, printFigure } from "../figures.ts";
import { CROWDED_FOLDER, gamePaths, writeGame } from "../made-game.ts";
import { fewer, repeat, type Scenario } from "../scenario.ts";
import { timeInPage, watchPage } from "../stopwatch.ts";

const [ARCHIVES, FILES] = [2000, 300_000];
const INSTANT = { atMost: 50 };

/** What a user types, and which lower-case paths each length of it matches. */
const SEARCHES = [
  { name: "text", typed: "armkro", matcher: (text: string) => (path: string) => path.includes(text) },
  {
    name: "glob",
    typed: "*1*.p*",
    matcher(glob: string) {
      const pattern = new RegExp(`/${glob.replaceAll(".", "\\.").replaceAll("*", "[^/]*")}$`);
      return (path: string) => pattern.test(path);
    },
  },
];

export const browsing: Scenario = async (setting) => {
  const loaded = await writeGame(join(setting.folder, "game"), ARCHIVES, FILES);
  const paths = gamePaths(FILES);
  const keys = paths.map(foldCase);
  const crowded = paths
    .filter((path) => path.startsWith(CROWDED_FOLDER))
    .sort((a, b) => compareText(foldCase(a), foldCase(b)));
  const searches = SEARCHES.map(({ typed, matcher }) =>
    Array.from(typed, (key, index) => ({
      key,
      found: keys.filter(matcher(typed.slice(0, index + 1))).length,
    })),
  );

  // No pause after the drop: the app is still comparing hidden copies, as it would be for a user.
  const runs = await repeat(fewer(setting.runs), () =>
    inApp(setting, async (page) => {
      await timeDrop(page, loaded, FILES);
      return watchPage(page, async () => {
        const open = await timeInPage(page, "click", [treeRow(baseName(crowded[0]))], () =>
          rowNamed(page, CROWDED_FOLDER).click(),
        );
        await settle();
        // With the folder still selected, so that its thumbnails follow the search too.
        const typing = [];
        for (const strokes of searches) typing.push(await timeTyping(page, strokes));
        await clearSearch(page);
        const select = [];
        for (const path of crowded.slice(0, 8)) select.push(await timeSelection(page, path));
        return { open, select, typing };
      });
    }),
  );

  const results = column(runs, "result");
  const slowest = (times: number[]): number => Math.max(...times);
  const folder = `a folder of ${countOf(crowded.length, "file")}`;
  printFigure(`Open ${folder}, among ${countOf(FILES, "file")}`, column(results, "open"), "ms", INSTANT);
  printFigure(
    "Select a file in it, slowest of 8",
    results.map(({ select }) => slowest(select)),
    "ms",
    INSTANT,
  );
  SEARCHES.forEach(({ name }, index) => {
    const times = results.map(({ typing }) => slowest(typing[index]));
    printFigure(`Search keystroke, slowest of a ${name}`, times, "ms", INSTANT);
  });
  printFigure("Longest task meanwhile", column(runs, "longestTask"), "ms", { atMost: 100 });
};

function timeSelection(page: Page, path: string): Promise<number> {
  return timeInPage(page, "click", [previewOf(path)], () => rowNamed(page, baseName(path)).click());
}

function clearSearch(page: Page): Promise<void> {
  return page.getByRole("searchbox").fill("").then(settle);
}

/** Until the count of matches is right. A key that leaves the count as it was shows nothing to time. */
async function timeTyping(page: Page, strokes: { key: string; found: number }[]): Promise<number[]> {
  await clearSearch(page);
  const times = [];
  for (const [index, { key, found }] of strokes.entries()) {
    const press = (): Promise<void> => page.keyboard.press(key);
    const count = { selector: ".tree-foot [role=status]", text: countOf(found, "file"), isWhole: true };
    if (found === (strokes[index - 1]?.found ?? FILES)) await press().then(settle);
    else times.push(await timeInPage(page, "keydown", [count], press));
  }
  return times;
}
