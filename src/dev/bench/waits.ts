// What a user waits for. Each clock stops only when the screen shows the right result.
import assert from "node:assert/strict";
import { join } from "node:path";
import type { Page } from "playwright";
import { foldCase } from "../../bytes/letter-case.ts";
import { baseName } from "../../bytes/paths.ts";
import { sumOf } from "../../collections/collections.ts";
import { countOf, formatSize } from "../../wording/format.ts";
import { button, inApp, settle, showView, statusBar, timeDrop, treeRow, usableTree } from "./app-window.ts";
import { timeCommand, withServer } from "./command.ts";
import { writeFolder } from "./disk-data.ts";
import type { Figures, Section } from "./figures.ts";
import { LARGE_FOLDER, smallFilesOf, unitId, writeGame, type GameSize } from "./made-game.ts";
import { timeInPage, timeLoading } from "./stopwatch.ts";

const WAITS = {
  drop: "Drop the folder, to a usable tree",
  serve: "Open the served folder, to a usable tree",
  openFolder: "Open a large folder in the tree",
  select: "Select a file",
  search: "Type in the search, slowest key",
  draft: "Add a file to the draft",
  switchOff: "Switch an archive off",
  table: "Open the table of units",
  check: "Check",
  checkAgain: "Check again after an edit",
  command: "Check, by the command",
};

/** In milliseconds, for a real install. */
export const AIMS: Partial<Record<string, number>> = {
  [WAITS.drop]: 500,
  [WAITS.serve]: 500,
  [WAITS.openFolder]: 100,
  [WAITS.select]: 100,
  [WAITS.search]: 100,
  [WAITS.draft]: 100,
  [WAITS.switchOff]: 100,
  [WAITS.check]: 1000,
  [WAITS.checkAgain]: 1000,
  [WAITS.command]: 1000,
};

const SEARCH = "armk";
const CLICKS = 3;
const LOOSE_FILES = 20_000;
const FINDINGS = { selector: "[aria-label=Findings] [role=option]" };

export function waitsAt(size: GameSize): Section {
  return async (folder) => {
    const paths = await writeGame(folder, size);
    const lastUnit = paths.filter((path) => path.startsWith("units/UNIT")).length - 1;
    const lastWeapon = `weapons/${unitId(lastUnit)}.TDF`;

    return (build, figures) =>
      withServer(build, [folder], async (served) => {
        const startPage = new URL(served).origin;
        const afterDrop = (use: (page: Page) => Promise<void>): Promise<void> =>
          inApp(startPage, async (page) => {
            figures.add(WAITS.drop, await timeDrop(page, folder, size.files));
            await use(page);
          });
        await inApp(startPage, async (page) => {
          figures.add(WAITS.serve, await timeLoading(page, served, usableTree(size.files)));
        });
        await afterDrop(async (page) => {
          await timeBrowsing(page, paths, figures);
          await timeSwitches(page, size, figures);
        });
        await afterDrop(async (page) => {
          const table = [
            { selector: "[role=grid] [aria-rowindex='2']", text: "totala1.hpi" },
            { selector: "[role=status]", text: countOf(size.units, "unit") },
          ];
          figures.add(
            WAITS.table,
            await timeInPage(page, "click", table, () => showView(page, "Definitions")),
          );
        });
        await afterDrop(async (page) => {
          figures.add(WAITS.check, await timeCheck(page, lastWeapon, "share weapon ID"));
          await misspellKey(page, unitId(0));
          figures.add(
            WAITS.checkAgain,
            await timeCheck(page, "RadarDistanse", "Did you mean RadarDistance?"),
          );
        });
        const { ms, printed } = timeCommand(build, ["check", folder, "--json"], 1);
        assert(printed.includes(lastWeapon), "the check did not reach the last unit");
        figures.add(WAITS.command, ms);
      });
  };
}

export const looseDrop: Section = (folder) => {
  const files = smallFilesOf(LOOSE_FILES);
  const game = writeFolder(join(folder, "game"), files);
  const total = statusBar(formatSize(sumOf(files, ({ bytes }) => bytes.length)));
  return Promise.resolve((build, figures) =>
    withServer(build, [], (address) =>
      inApp(address, async (page) => {
        const ms = await timeDrop(page, game, LOOSE_FILES);
        const start = performance.now();
        await page.locator(total.selector, { hasText: total.text }).waitFor();
        figures.add(`Drop ${countOf(LOOSE_FILES, "loose file")}, to a usable tree`, ms);
        figures.add("The same, until every size is shown", ms + performance.now() - start);
      }),
    ),
  );
};

/** The first click comes at once after the drop, as a user's may. */
async function timeBrowsing(page: Page, paths: string[], figures: Figures): Promise<void> {
  const click = (name: string) => () =>
    page.locator(treeRow("").selector).getByText(name, { exact: true }).click();
  const clicked = paths.filter((path) => path.startsWith(`${LARGE_FOLDER}/`)).slice(0, CLICKS);
  figures.add(
    WAITS.openFolder,
    await timeInPage(page, "click", [treeRow(baseName(clicked[0]))], click(LARGE_FOLDER)),
  );

  for (const path of clicked) {
    await settle();
    const preview = { selector: "[aria-label=Preview]:not([inert]) h2", text: path };
    figures.add(WAITS.select, await timeInPage(page, "click", [preview], click(baseName(path))));
    await settle();
    const inDraft = [
      "[role=treeitem][aria-selected=true] .tree-source",
      "[aria-label='Sources of this path']",
    ].map((selector) => ({ selector, text: "(draft)" }));
    figures.add(
      WAITS.draft,
      await timeInPage(page, "click", inDraft, () => page.getByTitle("Add to draft").click()),
    );
  }

  await page.getByRole("searchbox").focus();
  await settle();
  const times = [];
  for (const [index, key] of Array.from(SEARCH).entries()) {
    const found = paths.filter((path) => foldCase(path).includes(SEARCH.slice(0, index + 1))).length;
    const count = { selector: ".tree-foot [role=status]", text: countOf(found, "file"), isWhole: true };
    times.push(await timeInPage(page, "keydown", [count], () => page.keyboard.press(key)));
  }
  figures.add(WAITS.search, Math.max(...times));
}

/** Until the status bar counts one archive fewer, and the what-if bar says how many winners that changes. */
async function timeSwitches(page: Page, { archives }: GameSize, figures: Figures): Promise<void> {
  await showView(page, "Archives");
  // The draft takes the place of the archive that is off.
  const sights = [
    statusBar(`${countOf(archives, "archive")} mounted`),
    { selector: ".what-if-bar", text: "get a different winner" },
  ];
  for (let click = 0; click < CLICKS; click++) {
    await settle();
    const switchOff = (): Promise<void> => page.getByLabel("mod10.ufo on").click();
    figures.add(WAITS.switchOff, await timeInPage(page, "click", sights, switchOff));
    await button(page, "Reset").click();
  }
}

/** Afterwards it makes sure that the filter `query` leaves a finding that says `expected`. */
async function timeCheck(page: Page, query: string, expected: string): Promise<number> {
  const ms = await timeInPage(page, "click", [FINDINGS], () => showView(page, "Check"));
  const filter = page.getByLabel("Filter the findings");
  await filter.fill(query);
  await page.locator(FINDINGS.selector, { hasText: expected }).first().waitFor();
  await filter.fill("");
  return ms;
}

async function misspellKey(page: Page, unit: string): Promise<void> {
  await showView(page, "Files");
  await page.getByRole("searchbox").fill(`units/${unit}.fbi`);
  await page.getByRole("treeitem", { name: `units/${unit}.fbi` }).click();
  await button(page, "Edit").click();
  await page.getByRole("region", { name: "Editor" }).locator(".cm-line", { hasText: "UnitName=" }).click();
  await page.keyboard.press("End");
  await settle();
  await page.keyboard.insertText(" RadarDistanse=1;");
  await button(page, "Done").click();
}
