import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get, type IncomingMessage } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COMMAND, runProcess } from "../../dev/testing/run-command.ts";
import { serveApp } from "../../dev/testing/served-app.ts";

/** Not `fetch`, which would tidy the path. */
async function statusOf({ hostname, port }: URL, path: string, headers = {}) {
  const [response] = (await once(get({ hostname, port, path, headers }), "response")) as IncomingMessage[];
  return response.resume().statusCode;
}

test("serves the built app on loopback", async () => {
  const address = await serveApp(COMMAND);
  expect(address.hostname).toBe("127.0.0.1");
  const response = await fetch(address);
  const page = await response.text();
  expect(page).toBe(readFileSync(join(COMMAND, "../../dist/index.html"), "utf8"));
  expect(response.headers.get("cache-control")).toBe("no-cache");
  const script = await fetch(new URL(/src="([^"]+\.js)"/.exec(page)![1], address));
  expect(script.headers.get("content-type")).toContain("javascript");
});

test("serves nothing else, and outlives odd requests", async () => {
  const address = await serveApp(COMMAND);
  const paths = ["/../package.json", "/%2e%2e/package.json", "/..%2fpackage.json", "/..\\package.json"];
  for (const path of [...paths, "/lib/cli.js", "/%00", "/%"]) expect(await statusOf(address, path)).toBe(404);
  expect((await fetch(address, { method: "POST" })).status).toBe(405);
  expect(await statusOf(address, "/", { range: "bytes=9-2" })).toBe(200);
});

test("takes a busy port for an error", async () => {
  const { port } = await serveApp(COMMAND);
  const { status, stdout, stderr } = runProcess("serve", "--port", port, "--no-open");
  expect(stderr).toMatch(new RegExp(`^hpi-explorer: port ${port} is in use[^\\n]*\\n$`));
  expect([status, stdout]).toEqual([1, ""]);
});
