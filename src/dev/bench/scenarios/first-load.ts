import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { sumOf } from "../../../collections/collections.ts";
import { inWindow, settle, timeDrop, visit } from "../app-window.ts";
import { printFigure } from "../figures.ts";
import { writeGame } from "../made-game.ts";
import type { Scenario } from "../scenario.ts";

const SITE = join(import.meta.dirname, "../../../../dist");
const FILES = 300;

export const firstLoad: Scenario = async (setting) => {
  const loaded = await writeGame(join(setting.folder, "game"), 3, FILES);
  await inWindow(setting, async (page) => {
    const [waitedFor, inBackground] = [new Set<string>(), new Set<string>()];
    page.context().on("request", (request) => {
      const { pathname } = new URL(request.url());
      if (pathname.endsWith(".js")) (request.serviceWorker() ? inBackground : waitedFor).add(pathname);
    });
    // A worker's own script is not always reported as a request.
    page.on("worker", (worker) => waitedFor.add(new URL(worker.url()).pathname));

    await visit(page, setting.address);
    await settle();
    printFigure("Gzipped script for the start page, with the worker", [gzipped(waitedFor)], "KB");
    await timeDrop(page, loaded, FILES);
    printFigure("Gzipped script up to a usable tree", [gzipped(waitedFor)], "KB", { atMost: 200 });
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
    await settle();
    await settle();
    printFigure("Gzipped script with what then reads ahead, in the background", [gzipped(waitedFor)], "KB");
    printFigure(
      "Gzipped script of the offline copy, stored in the background",
      [gzipped(inBackground)],
      "KB",
    );
  });
};

function gzipped(paths: Set<string>): number {
  return sumOf(paths, (path) => gzipSync(readFileSync(join(SITE, path))).length);
}
