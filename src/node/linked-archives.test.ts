import { readFileSync, readlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { makeLink } from "../dev/testing/links.ts";
import { temporaryFolder } from "../dev/testing/run-command.ts";
import { folderDisk } from "./folder-disk.ts";
import { listFolder } from "./list-folder.ts";

const FOLLOWING = { confined: true, followLinks: true };

async function gameWithLink(link: string, target: string) {
  const top = await temporaryFolder({
    "game/maps/a.txt": "",
    "out/map.ufo": "HAPI map",
    "out/text.ufo": "a secret",
    "out/short.ufo": "HA",
    "out/saved.ufo": "BANK....",
    "out/folder.ufo/b.ufo": "HAPI",
  });
  makeLink(`${top}/out/${target}`, `${top}/game/${link}`);
  return { top, game: `${top}/game` };
}

test("a linked archive at the top is read only with the flag", async () => {
  const { game } = await gameWithLink("Map.UFO", "map.ufo");
  expect(listFolder(game, FOLLOWING).files.map(({ path }) => path)).toContain("Map.UFO");
  expect(listFolder(game, { confined: true }).leftOut).toEqual([
    { path: "Map.UFO", reason: expect.stringContaining("--follow-links") as string },
  ]);
});

test.each([
  ["maps/map.ufo", "map.ufo"],
  ["map.txt", "map.ufo"],
  ["map.ufo", "text.ufo"],
  ["map.ufo", "short.ufo"],
  ["map.ufo", "saved.ufo"],
  ["map.ufo", "folder.ufo"],
])("a link from %s to %s is left out even with the flag", async (link, target) => {
  const { files, leftOut } = listFolder((await gameWithLink(link, target)).game, FOLLOWING);
  expect([files, leftOut].map((list) => list.map(({ path }) => path))).toEqual([["maps/a.txt"], [link]]);
});

test("a linked archive is neither written nor moved", async () => {
  const { top, game } = await gameWithLink("map.ufo", "map.ufo");
  const disk = folderDisk(game, FOLLOWING);
  expect((await disk.list()).map(({ path }) => path)).toEqual(["map.ufo"]);
  const create = (path: string) => disk.create(path, (sink) => sink.write(0, new Uint8Array(4)));
  await expect(create("map.ufo")).rejects.toThrow("in its place");
  await create("new.ufo");
  await expect(disk.move("new.ufo", "map.ufo")).rejects.toThrow("in its place");
  await expect(disk.move("map.ufo", "_hpi-explorer/off/map.ufo")).rejects.toThrow("is only read");
  expect(readlinkSync(`${game}/map.ufo`)).toContain("out");
  expect(readFileSync(`${top}/out/map.ufo`, "utf8")).toBe("HAPI map");
});
