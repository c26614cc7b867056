import { once } from "node:events";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { request, type IncomingMessage } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { makeLink } from "../../dev/testing/links.ts";
import {
  COMMAND,
  IS_WINDOWS,
  runCommand,
  runProcess,
  temporaryFolder,
  textsIn,
} from "../../dev/testing/run-command.ts";
import { serveApp } from "../../dev/testing/served-app.ts";
import type { ServedListing } from "../../engine/open/server-protocol.ts";

const GAME = { "a.ufo": "0123456789", "page.html": "<script></script>", "units/x.fbi": "X" };
const ROUTES = [
  "GET /folder",
  "GET /folder/listing",
  "GET /folder/file?id=game:a.ufo",
  "POST /folder/ranges",
  "PUT /folder/new-file?path=_hpi-explorer/new/b.ufo",
  "POST /folder/step",
  "POST /folder/recovery",
];

async function serve(...options: string[]) {
  const root = await temporaryFolder({
    "secret.ufo": "secret",
    ...Object.fromEntries(Object.entries(GAME).map(([path, content]) => [`game/${path}`, content])),
  });
  const game = join(root, "game");
  const { hostname, port, searchParams } = await serveApp(COMMAND, [game, "--no-open", ...options]);
  const key = searchParams.get("key")!;

  /** Not `fetch`, which would tidy the path and the headers. */
  async function ask(route: string, extra: Record<string, string> = {}, body?: string) {
    const [method, path] = route.split(" ");
    const headers = { authorization: `Bearer ${key}`, ...extra };
    const asking = request({ hostname, port, method, path, headers }).end(body);
    const [response] = (await once(asking, "response")) as IncomingMessage[];
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  const paths = async () =>
    (JSON.parse((await ask("GET /folder/listing")).body) as ServedListing).files.map(([path]) => path).sort();
  return { root, game, hostname, port, key, ask, paths };
}

test("it listens on loopback, with a new key for each run, and serves by range", async () => {
  const [{ hostname, key, ask, paths }, other] = [await serve(), await serve()];
  expect([hostname, key.length >= 32, key === other.key]).toEqual(["127.0.0.1", true, false]);
  expect(await paths()).toEqual(Object.keys(GAME));
  const file = "GET /folder/file?id=game:a.ufo";
  expect(await ask(file, { range: "bytes=2-4" })).toMatchObject({ status: 206, body: "234" });
  for (const range of ["bytes=9-2", "bytes=10-", "nonsense"])
    expect((await ask(file, { range })).status).toBe(416);
  expect(await ask(file)).toMatchObject({ status: 200, body: GAME["a.ufo"] });
});

test("ranges of several files come in the order asked, or not at all", async () => {
  const { game, ask } = await serve();
  const { files } = JSON.parse((await ask("GET /folder/listing")).body) as ServedListing;
  const range = (path: string, offset: number, length: number) => [
    `game:${path}`,
    files.find(([each]) => each === path)![3],
    offset,
    length,
  ];
  const read = (...ranges: unknown[]) => ask("POST /folder/ranges", {}, JSON.stringify(ranges));
  const mixed = [range("a.ufo", 7, 3), range("page.html", 0, 2), range("a.ufo", 10, 0), range("a.ufo", 1, 2)];
  expect((await read(...mixed)).body).toBe(`789${GAME["page.html"].slice(0, 2)}12`);
  expect((await read(range("a.ufo", 8, 3))).body).toContain("cut short");
  rmSync(join(game, "page.html"));
  expect((await read(...mixed)).status).toBe(409);
});

test("without the key, or from another host or origin, nothing of the folder is served", async () => {
  const { game, port, key, ask } = await serve("--write");
  const strangers: Record<string, string>[] = [
    { authorization: "" },
    { authorization: `Bearer ${key.slice(0, -1)}` },
    { authorization: `Bearer ${"x".repeat(key.length)}` },
    { host: `rebound.example:${port}` },
    { host: `127.0.0.1.example:${port}` },
    { origin: "https://other.example" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
  ];
  for (const route of ROUTES)
    for (const headers of strangers) {
      const answer = await ask(route, headers, route.startsWith("GET") ? undefined : "[]");
      expect([route, headers, answer.status]).toEqual([route, headers, 403]);
      expect(answer.headers).not.toHaveProperty("access-control-allow-origin");
    }
  expect((await ask(`GET /folder/listing?key=${key}`, { authorization: "" })).status).toBe(403);
  expect(
    (await ask("GET /folder", { host: `localhost:${port}`, origin: `http://localhost:${port}` })).status,
  ).toBe(200);
  expect(textsIn(game)).toEqual(GAME);
});

test("no path leads outside the folder, and no file is served as a page", async () => {
  const { root, ask } = await serve();
  for (const path of [
    "../secret.ufo",
    "..\\secret.ufo",
    "units/../../secret.ufo",
    join(root, "secret.ufo"),
    "\0",
  ])
    expect((await ask(`GET /folder/file?id=${encodeURIComponent(`game:${path}`)}`)).status).toBe(404);
  for (const path of ["/page.html", "/folder/page.html", "/folder/../../secret.ufo"])
    expect((await ask(`GET ${path}`)).status).toBe(404);
  expect((await ask("GET /folder/file?id=game:page.html")).headers).toMatchObject({
    "content-type": "application/octet-stream",
    "content-disposition": "attachment",
    "x-content-type-options": "nosniff",
  });
  expect((await ask("GET /")).headers["x-frame-options"]).toBe("DENY");
});

test.skipIf(IS_WINDOWS)("no link leads outside, even one made after the listing", async () => {
  const { root, game, ask, paths } = await serve("--write");
  makeLink(join(root, "secret.ufo"), join(game, "link.ufo"));
  makeLink(root, join(game, "up"));
  makeLink(root, join(game, "_hpi-explorer"));
  expect(await paths()).toEqual(Object.keys(GAME));
  expect((await ask("GET /folder/listing")).body).toContain("link.ufo: ");
  rmSync(join(game, "units/x.fbi"));
  makeLink(join(root, "secret.ufo"), join(game, "units/x.fbi"));
  expect((await ask("GET /folder/file?id=game:units/x.fbi")).status).toBe(409);
  expect((await ask("PUT /folder/new-file?path=_hpi-explorer/new/b.ufo", {}, "B")).body).toContain(
    "it is a link",
  );
  expect(readdirSync(root).sort()).toEqual(["game", "secret.ufo"]);
});

test("--follow-links serves a linked archive, but not what takes its place", async () => {
  const { root, game, ask } = await serve("--follow-links");
  writeFileSync(join(root, "map.ufo"), "HAPI map");
  makeLink(join(root, "map.ufo"), join(game, "map.ufo"));
  await ask("GET /folder/listing");
  expect((await ask("GET /folder/file?id=game:map.ufo")).body).toBe("HAPI map");
  rmSync(join(root, "map.ufo"));
  makeLink("secret.ufo", join(root, "map.ufo"));
  expect((await ask("GET /folder/file?id=game:map.ufo")).status).toBe(409);
  expect((await ask("GET /folder/listing")).body).toContain("not to a game archive");
});

test("a file that has changed since the listing is not served as the old one", async () => {
  const { game, ask } = await serve();
  const { headers, body } = await ask("GET /folder/listing");
  const stamp = (JSON.parse(body) as ServedListing).files.find(([path]) => path === "a.ufo")![3];
  expect((await ask("GET /folder/listing", { "if-none-match": headers.etag! })).status).toBe(304);
  writeFileSync(join(game, "a.ufo"), "9876543210");
  expect((await ask("GET /folder/listing", { "if-none-match": headers.etag! })).status).toBe(200);
  expect((await ask(`GET /folder/file?id=game:a.ufo&stamp=${encodeURIComponent(stamp)}`)).status).toBe(409);
});

test("nothing is written without --write", async () => {
  const { game, ask } = await serve();
  for (const route of ROUTES.slice(5)) expect((await ask(route, {}, "{}")).body).toContain("without --write");
  expect(textsIn(game)).toEqual(GAME);
});

test("only archives at the top and our own subfolder are written", async () => {
  const { root, ask } = await serve("--write");
  const before = textsIn(root);
  const paths = [
    "page.html",
    "TotalA.exe",
    "units/b.ufo",
    "../b.ufo",
    "..\\b.ufo",
    "b.ufo:x.ufo",
    "_hpi-explorer/new/../../b.exe",
    "_hpi-explorer/history/1.json",
  ];
  for (const path of [...paths, "b.ufo"])
    expect((await ask(`PUT /folder/new-file?path=${encodeURIComponent(path)}`, {}, "B")).status).toBe(403);
  for (const path of paths)
    for (const move of [
      { from: "a.ufo", to: path },
      { from: path, to: "b.ufo" },
    ]) {
      const step = { kind: "apply", title: "", moves: [{ ...move, size: 0 }] };
      expect((await ask("POST /folder/step", {}, JSON.stringify({ step, basis: "" }))).status).toBe(400);
    }
  expect(textsIn(root)).toEqual(before);
});

test("--write needs a folder, and a folder must be one", async () => {
  expect((await runCommand("serve", "--write")).stderr).toContain("need a game folder");
  const { status, stderr } = runProcess("serve", "no-such-folder", "--no-open", "--port", "0");
  expect([status, stderr]).toEqual([1, expect.stringContaining("no-such-folder")]);
});
