import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { chromium, type Page } from "playwright";

const ON_PATH = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "microsoft-edge",
  "chrome.exe",
  "msedge.exe",
];
const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
  ...[process.env.ProgramFiles, process.env["ProgramFiles(x86)"]].flatMap((root) =>
    root
      ? [
          join(root, "Google/Chrome/Application/chrome.exe"),
          join(root, "Microsoft/Edge/Application/msedge.exe"),
        ]
      : [],
  ),
];

function findBrowser() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = ON_PATH.flatMap((name) => folders.map((folder) => join(folder, name)));
  return (
    process.env.HPI_BROWSER ??
    [...onPath, ...USUAL_PLACES, chromium.executablePath()].find((path) => existsSync(path))
  );
}

/** Debian's package where we may install one, else Playwright's download. */
function installBrowser() {
  const hasApt = existsSync("/etc/debian_version") && process.getuid?.() === 0;
  const apt = "apt-get update -qq && apt-get install -y -qq chromium";
  console.error(
    "No Chromium, Chrome or Edge was found, so one is being installed. Set HPI_BROWSER to use your own.",
  );
  execSync(hasApt ? `(${apt}) || npx playwright install chromium` : "npx playwright install chromium", {
    stdio: ["ignore", 2, 2],
  });
  return findBrowser();
}

export function browserOptions() {
  return {
    executablePath: findBrowser() ?? installBrowser(),
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      "--enable-unsafe-swiftshader",
    ],
  };
}

/** Drops real files and folders on the page, as the system would. */
export function drop(page: Page, ...paths: string[]) {
  return dropAt(page, 400, paths);
}

export async function dropAt(page: Page, x: number, paths: string[]) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths.map((path) => resolve(path)), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x, y: 300, data });
  }
  await session.detach();
}
