import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { By, Key, type WebDriver } from "selenium-webdriver";
import { expect, vi } from "vitest";
import { COMMAND, temporaryFolder } from "../../src/dev/testing/run-command.ts";
import { serveApp } from "../../src/dev/testing/served-app.ts";
import { BROWSERS } from "./drivers.ts";

const PATIENCE_MS = 30_000;

/** Keeps what the page hands to the browser's downloads. WebKit's test browser would ask where to save it. */
const CATCH_DOWNLOADS = `
  const blobs = new Map(), create = URL.createObjectURL;
  URL.createObjectURL = (blob) => { const url = create(blob); blobs.set(url, blob); return url; };
  window.downloads = [];
  HTMLAnchorElement.prototype.click = function () { downloads.push([this.download, blobs.get(this.href)]); };`;

const TAKE_DOWNLOAD = `
  const done = arguments[0], [name, blob] = downloads.shift(), reader = new FileReader();
  reader.onloadend = () => done([name, reader.result.split(",")[1]]);
  reader.readAsDataURL(blob);`;

/** The app, as a user works it. */
export class App {
  private constructor(
    readonly browser: WebDriver,
    private readonly address: string,
    private readonly home: string,
  ) {}

  static async start(name: keyof typeof BROWSERS) {
    const home = await temporaryFolder();
    const app = new App(await BROWSERS[name](home), (await serveApp(COMMAND)).href, home);
    await app.reload();
    return app;
  }

  /** Goes to the address that `serve FOLDER --write` prints. */
  async serve(folder: string) {
    await this.browser.get((await serveApp(COMMAND, [folder, "--write", "--no-open"])).href);
    await this.find("[role=treeitem]");
  }

  async reload() {
    await this.browser.get(this.address);
    await this.expectText("main", "Try the example");
    await this.browser.executeScript(CATCH_DOWNLOADS);
  }

  /** WebKit's driver throws where an element leaves the page just as it is found, so every failure is tried again. */
  find(css: string) {
    return vi.waitFor(() => this.browser.findElement(By.css(css)), { timeout: PATIENCE_MS, interval: 100 });
  }

  async expectText(css: string, text: string | RegExp) {
    const script = "return document.querySelector(arguments[0])?.innerText ?? ''";
    await expect.poll(() => this.browser.executeScript(script, css)).toMatch(text);
  }

  async click(label: string, within = "") {
    const button = By.xpath(
      `${within}//button[normalize-space()="${label}" or span[1]="${label}"][not(@disabled)]`,
    );
    await vi.waitFor(() => this.browser.findElement(button).click(), { timeout: PATIENCE_MS, interval: 100 });
  }

  /** Waits for the view, since the last one stays on screen while it loads. */
  async view(name: string) {
    await this.click(name, "//nav");
    await this.find(`main[aria-label="${name}"]`);
  }

  async openExample() {
    await this.click("Try the example");
    await this.find("[role=treeitem]");
  }

  /** By the start page's file chooser. */
  async open(...paths: string[]) {
    const input = await this.find("input[type=file]:not([webkitdirectory])");
    await this.browser.executeScript("arguments[0].hidden = false", input);
    await input.sendKeys(paths.join("\n"));
    await this.find("[role=treeitem]");
  }

  async select(path: string) {
    const search = await this.find("[aria-label='Search files']");
    await this.browser.executeScript("arguments[0].select()", search);
    await search.sendKeys(path, Key.ENTER);
    await (await this.find("[role=treeitem]:focus")).sendKeys(Key.ENTER);
    await this.expectText("[aria-label=Preview]:not([inert]) h2", path);
  }

  /** Types at the start of the selected file. */
  async edit(text: string) {
    await this.click("Edit");
    await (await this.find("[aria-label=Editor] .cm-content")).click();
    await this.browser
      .actions()
      .keyDown(Key.CONTROL)
      .sendKeys(Key.HOME)
      .keyUp(Key.CONTROL)
      .sendKeys(text)
      .perform();
    await this.expectText("[aria-label=Editor]", new RegExp(`Draft stored in this browser[^]*${text}`));
  }

  /** Accepts the plan on screen, once it is whole: WebDriver does not wait for a button to stop moving. */
  async accept(verb: string) {
    await this.find("dialog .button.primary:enabled");
    await this.expectText("dialog", /^(?![^]*Checking the open folder)/);
    await this.click(verb, "//dialog");
    await expect.poll(() => this.browser.findElements(By.css("dialog"))).toEqual([]);
  }

  async download(label: string, within = "") {
    await this.click(label, within);
    await expect.poll(() => this.browser.executeScript("return downloads.length")).toBe(1);
    const [name, base64] = await this.browser.executeAsyncScript<string[]>(TAKE_DOWNLOAD);
    const [path, bytes] = [join(this.home, "saved", name), Buffer.from(base64, "base64")];
    mkdirSync(join(this.home, "saved"), { recursive: true });
    writeFileSync(path, bytes);
    return { name, path, bytes };
  }

  async export() {
    await this.click("Export");
    return this.download("Save", "//dialog");
  }
}
