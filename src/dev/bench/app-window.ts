// The production build in a newly started Chromium.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { chromium, type Locator, type Page } from "playwright";
import { countOf } from "../../wording/format.ts";
import { browserOptions, drop } from "../testing/browser.ts";
import { PATIENCE_MS, timeInPage, type Sight } from "./stopwatch.ts";

/** The browser goes on starting after its first page has loaded, and the app goes on after a click. */
const SETTLE_MS = 500;

export async function browserVersion(): Promise<string> {
  const browser = await chromium.launch(browserOptions());
  await browser.close();
  return browser.version();
}

/** The start page in a new profile, once the app has stored its offline copy. */
export async function inApp<T>(address: string, use: (page: Page) => Promise<T>): Promise<T> {
  const viewport = { width: 1440, height: 900 };
  // Not a private window, which keeps its storage in memory. Playwright makes and deletes the profile.
  const context = await chromium.launchPersistentContext("", { ...browserOptions(), viewport });
  try {
    context.setDefaultTimeout(PATIENCE_MS);
    // tsx wraps named functions in this call, which those sent to the page take with them.
    await context.addInitScript("globalThis.__name = (named) => named");
    const [page] = context.pages();
    const faults: Error[] = [];
    page.on("pageerror", (error) => faults.push(error));
    await page.goto(address);
    await button(page, "Try the example").waitFor();
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
    await settle();
    const result = await use(page);
    assert.deepEqual(faults, []);
    return result;
  } finally {
    await context.close();
  }
}

export function settle(): Promise<void> {
  return setTimeout(SETTLE_MS);
}

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole("button", { name, exact: true });
}

export function showView(page: Page, name: string): Promise<void> {
  return page.getByRole("navigation").getByRole("button", { name }).click();
}

export function treeRow(name: string): Sight {
  return { selector: "[role=treeitem] .tree-name", text: name };
}

export function statusBar(text: string): Sight {
  return { selector: ".status-bar", text };
}

/** The tree has rows, and the status bar counts every file. */
export function usableTree(files: number): Sight[] {
  return [treeRow(""), statusBar(`${countOf(files, "file")} ·`)];
}

export function timeDrop(page: Page, path: string, files: number): Promise<number> {
  return timeInPage(page, "drop", usableTree(files), () => drop(page, path));
}

/** From pressing the button until the browser has saved the whole download, and where that lies for now. */
export async function timeDownload(page: Page, pressed: Locator): Promise<{ ms: number; path: string }> {
  await page.evaluate(() => addEventListener("click", () => performance.mark("pressed"), { once: true }));
  const failure = page.locator("[role=alert]").first();
  const [download] = await Promise.all([
    Promise.race([
      page.waitForEvent("download"),
      failure.innerText().then((message) => assert.fail(`the app said: ${message}`)),
    ]),
    pressed.click(),
  ]);
  const path = await download.path();
  return { path, ms: await page.evaluate(() => performance.measure("saving", "pressed").duration) };
}
