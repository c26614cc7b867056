import { expect, test } from "vitest";
import { idOf, workspaceOf, type Contents, NO_FILTER } from "../../dev/testing/game-folders.ts";
import { INLINE_WORK } from "../../formats/hapi/runner.ts";
import type { FileFilter } from "./file-filter.ts";
import type { Workspace } from "../workspace.ts";
import { folder, locate, tree, type TreeRequest, type TreeRow } from "./tree.ts";

const flatten = (rows: TreeRow[]): TreeRow[] =>
  rows.flatMap((row) => [row, ...(row.type === "folder" ? flatten(row.children) : [])]);

async function rowsOf(workspace: Workspace, request: Partial<TreeRequest> = {}) {
  const whole = { filter: NO_FILTER, open: [], offsets: {}, ...request };
  return flatten((await tree(workspace, whole, INLINE_WORK)).rows);
}

async function found(workspace: Workspace, filter: Partial<FileFilter>) {
  const rows = await rowsOf(workspace, { filter: { ...NO_FILTER, query: "*", ...filter } });
  return rows.map((row) => row.type === "file" && row.copy.path);
}

function numbered(folders: number, files: number): Contents {
  const name = (index: number) => String(index).padStart(5, "0");
  return Object.fromEntries(
    Array.from({ length: folders * files }, (_, index) => [
      `d${name(index % folders)}/f${name(Math.floor(index / folders))}.txt`,
      "",
    ]),
  );
}

const MODDED = {
  "a.ufo": { "Units/Tank.FBI": "new!", "Units/same.fbi": "same", "Units/own.fbi": "own" },
  "b.ufo": { "units/tank.fbi": "old!", "units/same.fbi": "same", "maps/tank.ota": "map" },
};

test("a row has its size, its winner and the number of copies that it hides", async () => {
  const rows = await rowsOf(await workspaceOf(MODDED), { open: ["units/"] });
  expect(rows).toMatchObject([
    { name: "maps", files: 1, size: 3, conflicts: 0, isOpen: false },
    { type: "folder", files: 3, size: 11, conflicts: 2, isOpen: true },
    { name: "own.fbi", winner: "a.ufo", hides: 0, copy: { size: 3 } },
    { name: "same.fbi", winner: "a.ufo", hides: 1 },
    { name: "Tank.FBI", winner: "a.ufo", hides: 1 },
  ]);
});

test.each([
  ["tank", ["maps/tank.ota", "Units/Tank.FBI"]],
  [" UNITS\\tank.fbi ", ["Units/Tank.FBI"]],
  ["*.OTA", ["maps/tank.ota"]],
  ["units/s*", ["Units/same.fbi"]],
  ["nothing", []],
])("the search %j", async (query, paths) => {
  expect(await found(await workspaceOf(MODDED), { query })).toEqual(paths);
});

test("real overrides leave out identical copies, and not those of the same size", async () => {
  const workspace = await workspaceOf(MODDED);
  expect(await found(workspace, { show: "conflicts" })).toEqual(["Units/same.fbi", "Units/Tank.FBI"]);
  expect(await found(workspace, { show: "overrides" })).toEqual(["Units/Tank.FBI"]);
});

test("one source's view holds its hidden files, and says who hides them", async () => {
  const workspace = await workspaceOf(MODDED);
  const source = idOf(workspace, "b.ufo");
  expect(await rowsOf(workspace, { filter: { query: "tank", show: "all", source } })).toMatchObject([
    { name: "maps/tank.ota", isWinner: true },
    { name: "units/tank.fbi", isWinner: false, winner: "a.ufo" },
  ]);
});

test("following the page links of a large folder shows each file once", async () => {
  const contents = numbered(1, 1234);
  const workspace = await workspaceOf(contents);
  const seen = [];
  for (let offset: number | undefined = 0; offset !== undefined;) {
    const rows = await rowsOf(workspace, { open: ["d00000/"], offsets: { "d00000/": offset } });
    seen.push(...rows.flatMap((row) => (row.type === "file" ? row.copy.path : [])));
    const last = rows.at(-1)!;
    offset = last.type === "page" && last.id.startsWith("after") ? last.offset : undefined;
  }
  expect(seen).toEqual(Object.keys(contents));
});

test.each([
  [30, 600],
  [2000, 12],
])("%i open folders of %i files give at most 5,000 rows, the newest among them", async (folders, files) => {
  const contents = numbered(folders, files);
  const open = Object.keys(contents)
    .slice(0, folders)
    .map((path) => path.slice(0, 7))
    .reverse();
  const rows = await rowsOf(await workspaceOf(contents), { open });
  expect(rows.length).toBeLessThanOrEqual(5000);
  expect(rows.map(({ id }) => id)).toContain("file:d00000/f00000.txt");
});

test("locating a file turns each of its folders to the right page", async () => {
  const workspace = await workspaceOf({ ...numbered(700, 1), ...numbered(1, 1100) });
  for (const key of ["d00699/f00000.txt", "d00000/f01099.txt"]) {
    const offsets = await locate(workspace, { filter: NO_FILTER, key }, INLINE_WORK);
    const rows = await rowsOf(workspace, { open: [key.slice(0, 7)], offsets });
    expect(rows.map(({ id }) => id)).toContain(`file:${key}`);
  }
});

test("a folder's view has all of its subfolders, and then its files", async () => {
  const workspace = await workspaceOf({ "a.ufo": { ...numbered(602, 1), "a.txt": "", "b.txt": "" } });
  const sort = { by: "name", descending: false } as const;
  const view = await folder(workspace, { filter: NO_FILTER, key: "", sort }, INLINE_WORK);
  const names = [...view.folders, ...view.rows].map(({ name }) => name);
  expect(names).toHaveLength(604);
  expect(names.slice(0, 3)).toEqual(["d00000", "d00001", "d00002"]);
  expect(names.slice(600)).toEqual(["d00600", "d00601", "a.txt", "b.txt"]);
});

test("the top of the tree lists folders and then files, each spelt as its first path is", async () => {
  const workspace = await workspaceOf({
    ...MODDED,
    "c.ufo": { "a/z.txt": "1", "a.txt": "22", "a-b/x.txt": "333", "a0.txt": "", "UNITS/deep/a.fbi": "4444" },
    "d.ufo": { "A/b.txt": "55555", "A.TXT": "6", "ab/c.txt": "" },
    "Zed.txt": "loose",
  });
  const top = await tree(workspace, { filter: NO_FILTER, open: [], offsets: {} }, INLINE_WORK);
  expect(top.rows.map((row) => row.type !== "page" && row.name)).toEqual([
    ...["a-b", "A", "ab", "maps", "UNITS"],
    ...["a.txt", "a0.txt", "Zed.txt"],
  ]);
  expect(top.files).toBe(workspace.game.files.sorted.length);
});
