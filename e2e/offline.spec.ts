import { test as base, type Page } from "@playwright/test";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import sirv from "sirv";
import { App, expect } from "./app.ts";
import { fixture } from "./files.ts";

/** A copy of the build on a server of its own, which a test may change or stop. */
const test = base.extend<{ site: { folder: string; server: Server } }>({
  serviceWorkers: "allow",
  site: async ({ browserName }, use, info) => {
    const folder = info.outputPath(browserName);
    cpSync(join(import.meta.dirname, "../dist"), folder, { recursive: true });
    const server = createServer(sirv(folder, { dev: true })).listen(0, "127.0.0.1");
    await once(server, "listening");
    await use({ folder, server });
    server.close().closeAllConnections();
  },
  baseURL: ({ site }, use) => use(`http://127.0.0.1:${(site.server.address() as AddressInfo).port}/`),
});

async function visit(page: Page) {
  const app = new App(page);
  await app.start();
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  return app;
}

test("after one visit, everything works with the network off", async ({ page, context, site }) => {
  const app = await visit(page);
  site.server.close().closeAllConnections();
  await context.setOffline(true);

  await app.start();
  await app.openExample();
  await app.view("Definitions");
  await expect(page.getByRole("grid", { name: "Definitions" })).toBeVisible();
  expect((await app.export()).name).toBe("Example game.ufo");

  await app.start();
  await app.open(fixture("zips/carts.7z"));
  await app.select("units/OLDCART.fbi");
  await expect(app.preview).toContainText("MaxDamage=600");
});

test("the manifest's icons are there", async ({ request }) => {
  const manifest = (await (await request.get("manifest.webmanifest")).json()) as {
    icons: { src: string; type: string }[];
  };
  expect(manifest).toMatchObject({ display: "standalone", start_url: "./" });
  const types = manifest.icons.map(async ({ src }) => (await request.get(src)).headers()["content-type"]);
  expect(await Promise.all(types)).toEqual(["image/svg+xml", "image/png"]);
});

test("a new release waits, leaves open work alone, and keeps the draft", async ({ page, site }) => {
  const app = await visit(page);
  await app.start();
  await app.open(fixture("gog"));
  await app.select("docs/order.txt");
  await app.button("Add to draft").click();

  const rewrite = (name: string, from: RegExp, to: string) =>
    writeFileSync(join(site.folder, name), readFileSync(join(site.folder, name), "utf8").replace(from, to));
  rewrite("index.html", /<html/, '<html data-release="next"');
  rewrite("sw.js", /(?<=url:"index\.html",revision:")\w+/, "next");
  await page.evaluate(async () => {
    await (await navigator.serviceWorker.ready).update();
  });

  await expect(app.messages).toContainText("A new release is ready");
  await expect(app.preview).toContainText("AFark.ufo");
  await app.button("Switch now").click();
  await expect(page.locator("html")).toHaveAttribute("data-release", "next");
  await expect(page.getByText("is kept, with 1 file")).toBeVisible();
});
