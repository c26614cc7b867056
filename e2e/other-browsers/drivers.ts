// Playwright drives only its own builds of Firefox and WebKit. WebDriver drives those that people have.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { delimiter, join } from "node:path";
import { Builder, type WebDriver } from "selenium-webdriver";
import { onTestFinished, vi } from "vitest";

function findProgram(...names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!found) throw new Error(`${names.join(" or ")} is not on the PATH. Run "bash .ci/install-browsers".`);
  return found;
}

function findMiniBrowser() {
  const library = `/usr/lib/${process.arch === "arm64" ? "aarch64" : "x86_64"}-linux-gnu`;
  const folders = readdirSync(library).filter((name) => name.startsWith("webkit"));
  return folders.map((name) => join(library, name, "MiniBrowser")).find((path) => existsSync(path));
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function start(driver: string, capabilities: object, home: string): Promise<WebDriver> {
  const port = await freePort();
  const env = { ...process.env, HOME: home, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const child = spawn(findProgram(driver), [`--port=${port}`], { env, stdio: "ignore" });
  onTestFinished(() => void child.kill());
  const address = `http://127.0.0.1:${port}`;
  await vi.waitFor(() => fetch(`${address}/status`), { timeout: 30_000 });
  const browser = await new Builder().usingServer(address).withCapabilities(capabilities).build();
  onTestFinished(() => browser.quit());
  return browser;
}

/** Each starts a browser for one test, with `home` as its home folder. */
export const BROWSERS = {
  Firefox: (home: string) =>
    start(
      "geckodriver",
      {
        browserName: "firefox",
        "moz:firefoxOptions": {
          binary: findProgram("firefox-esr", "firefox"),
          args: ["-headless", "-width", "1280", "-height", "900"],
          // The driver turns this off, and people's browsers have it on.
          prefs: { "security.fileuri.strict_origin_policy": true },
        },
      },
      home,
    ),
  WebKit: (home: string) =>
    start(
      "WebKitWebDriver",
      {
        browserName: "MiniBrowser",
        "webkitgtk:browserOptions": {
          binary: findMiniBrowser(),
          args: ["--automation", "--geometry=1280x900"],
        },
      },
      home,
    ),
};
