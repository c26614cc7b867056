// The production build in a newly started Chromium.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium, type Browser, type Locator, type Page } from "playwright";
import { countOf } from "../../wording/format.ts";
import { browserOptions, drop } from "../testing/browser.ts";
import type { Setting } from "./scenario.ts";
import { timeInPage, timeLoading, type Sight } from "./stopwatch.ts";

const PATIENCE_MS = 120_000;
/** The browser goes on starting for a while after its first page has loaded. */
const SETTLE_MS = 700;

export async function browserVersion(): Promise<string> {
  const browser = await chromium.launch(browserOptions());
  await browser.close();
  return browser.version();
}

/** A blank page in a new profile, or in a private window, which keeps its storage in memory. */
export async function inWindow<T>(
  { folder }: Setting,
  use: (page: Page) => Promise<T>,
  isPrivate = false,
): Promise<T> {
  const profile = mkdtempSync(join(folder, "profile"));
  const viewport = { width: 1440, height: 900 };
  const context = isPrivate
    ? await (await chromium.launch(browserOptions())).newContext({ viewport })
    : await chromium.launchPersistentContext(profile, { ...browserOptions(), viewport });
  const browser = context.browser() as Browser;
  try {
    context.setDefaultTimeout(PATIENCE_MS);
    // tsx wraps named functions in this call, which those sent to the page take with them.
    await context.addInitScript("globalThis.__name = (named) => named");
    const page = context.pages().at(0) ?? (await context.newPage());
    const faults: Error[] = [];
    page.on("pageerror", (error) => faults.push(error));
    const result = await use(page);
    assert.deepEqual(faults, []);
    return result;
  } finally {
    await browser.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** The start page, once the app has stored its offline copy. */
export function inApp<T>(setting: Setting, use: (page: Page) => Promise<T>, isPrivate = false): Promise<T> {
  return inWindow(
    setting,
    async (page) => {
      await visit(page, setting.address);
      await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
      await settle();
      return use(page);
    },
    isPrivate,
  );
}

export async function visit(page: Page, address: string): Promise<void> {
  await page.goto(address);
  await button(page, "Try the example").waitFor();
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

export function previewOf(path: string): Sight {
  return { selector: "[aria-label=Preview]:not([inert]) h2", text: path };
}

export function rowNamed(page: Page, name: string): Locator {
  return page.locator(treeRow(name).selector).getByText(name, { exact: true });
}

/** From the drop until the tree has rows and the status bar counts every file. */
export function timeDrop(page: Page, path: string, files: number): Promise<number> {
  return timeInPage(page, "drop", usableTree(files), () => drop(page, path));
}

/** The same from going to a served folder's address, so it includes loading the app. */
export function timeServed(page: Page, address: string, files: number): Promise<number> {
  return timeLoading(page, address, usableTree(files));
}

function usableTree(files: number): Sight[] {
  return [treeRow(""), { selector: ".status-bar", text: `${countOf(files, "file")} ·` }];
}

/** Opens the export dialog on everything, and waits until Save can be pressed. */
export async function prepareExport(page: Page, as: "lz77" | "zlib" | "zip"): Promise<Locator> {
  await button(page, "Export").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByText("Advanced").click();
  if (as === "zip") await dialog.getByLabel("Format").selectOption("folder");
  else await dialog.getByLabel("Method").selectOption(as);
  await button(dialog, "Save").click({ trial: true });
  const extras = dialog.getByLabel("Include loose programs");
  if (await extras.isVisible()) await extras.check();
  await button(dialog, "Save").click({ trial: true });
  return dialog;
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
