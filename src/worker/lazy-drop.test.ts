import { expect, test, vi } from "vitest";
import { inputsOf, type FolderSpec } from "../dev/testing/game-folders.ts";
import { unit, withBase } from "../dev/testing/made-games.ts";
import type { FolderRow, TreeView } from "../engine/files/tree.ts";
import { OPERATIONS, type Operation } from "../engine/operation-table.ts";
import { Workspace } from "../engine/workspace.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";
import { cancelled, SILENT_JOB, type Job } from "../jobs/job.ts";
import { ResultCache } from "../jobs/result-cache.ts";
import { openingAsNeeded } from "../layering/lazy-files.ts";
import { hasArchiveExtension } from "../layering/source.ts";
import type { DroppedFile } from "./dropped-file.ts";
import { onFilesWanted } from "./lazy-drop.ts";
import { openDrops, stage } from "./open-drops.ts";

vi.stubGlobal("navigator", {});

const NOTES = Object.fromEntries(
  Array.from({ length: 20 }, (_, index) => [`docs/${index}.txt`, `note ${index}`]),
);
const GAME = withBase({
  ...NOTES,
  ...unit("LOOSE"),
  "docs/empty.txt": "",
  "mod.ufo": { ...unit("TANK"), "docs/1.txt": "note 1", "docs/2.txt": "note X" },
});
const filter = { query: "", show: "all" };
const ref = { source: "loose", path: "docs/3.txt", twin: 0 };
let lastId = 0;

/** `fetched` has the path of each file that the page was asked for. Those in `gone` it cannot give. */
async function drop(spec: FolderSpec, isLazy: boolean, gone: string[] = []) {
  const all = await Promise.all(
    (await inputsOf(spec)).map(async ({ path, source }) => ({
      path,
      file: gone.includes(path)
        ? undefined
        : new File([await source.read(0, source.size)], path, { lastModified: 9000 }),
    })),
  );
  const fetched: string[] = [];
  onFilesWanted((tickets) =>
    Promise.resolve(tickets.map(([, index]) => (fetched.push(all[index].path), all[index].file))),
  );
  const dropped = all.map(({ path, file }, index): DroppedFile =>
    isLazy && !hasArchiveExtension(path)
      ? { path: `game/${path}`, ticket: [0, index] }
      : { path: `game/${path}`, file },
  );
  const workspace = new Workspace();
  const id = ++lastId;
  stage(workspace, { id, files: dropped, isFirst: true });
  await openDrops(workspace, { drops: [{ id }] }, INLINE_WORK);
  const cache = new ResultCache();
  const call = (name: keyof typeof OPERATIONS, params: object, job: Job = SILENT_JOB): Promise<unknown> =>
    openingAsNeeded(
      () => (OPERATIONS[name] as Operation)(workspace, params as never, { ...INLINE_WORK, job, cache }),
      job,
    );
  return { workspace, call, fetched };
}

test("the tree and the overview open nothing, and give no size that they do not know", async () => {
  const { call, fetched } = await drop(GAME, true);
  expect(await call("overview", {})).toMatchObject({ lacksSizes: true, conflicts: 2 });
  const { rows } = (await call("tree", { filter, open: ["docs/"], offsets: {} })) as TreeView;
  const docs = rows.find(({ id }) => id === "folder:docs/") as FolderRow;
  expect(docs).toMatchObject({ files: 21, size: undefined });
  expect(docs.children.at(0)).toMatchObject({ name: "0.txt", copy: { size: undefined } });
  expect(fetched).toEqual([]);
});

test("a preview opens only its own file", async () => {
  const { call, fetched } = await drop(GAME, true);
  expect(Buffer.from((await call("readCopy", { ref })) as Uint8Array).toString()).toBe("note 3");
  expect(fetched).toEqual(["docs/3.txt"]);
});

test.each([
  ["folder", { filter, key: "", sort: { by: "size", descending: true } }],
  ["tree", { filter: { query: "2.txt", show: "overrides" }, open: [], offsets: {} }],
  ["pathDetails", { key: "docs/2.txt" }],
  ["selectionSummary", { steps: [{ ids: ["folder:docs/"], filter }] }],
  ["sourceDetails", { id: "loose" }],
  ["searchText", { text: "note 1", start: 0 }],
  ["check", { grouping: "rule" }],
  ["tableRows", { kind: "unit", filter: "", columns: ["UnitName"] }],
] as const)("%s, asked first of all, gives what it does when every file is open", async (name, params) => {
  const expected = await (await drop(GAME, false, ["docs/7.txt"])).call(name, params);
  const { call, fetched } = await drop(GAME, true, ["docs/7.txt"]);
  expect(await call(name, params)).toEqual(expected);
  expect(fetched.length).toBeGreaterThan(0);
  expect(new Set(fetched).size).toBe(fetched.length);
});

test("a change to the draft that has to open files is made once", async () => {
  const { workspace, call } = await drop(GAME, true);
  await call("copyToDraft", { scope: { kind: "selection", steps: [{ ids: ["folder:docs/"], filter }] } });
  expect([workspace.draft?.files.length, workspace.drafts.takeEvents().length]).toEqual([21, 1]);
});

test("opening can be cancelled, and taken up again", async () => {
  const { call } = await drop(GAME, true);
  const job = { ...SILENT_JOB, pause: () => Promise.reject(cancelled()) };
  await expect(call("sourceDetails", { id: "loose" }, job)).rejects.toThrow("cancelled");
  await call("sourceDetails", { id: "loose" });
  expect(await call("overview", {})).toEqual(await (await drop(GAME, false)).call("overview", {}));
});

test("loose files alone are told to be for Kingdoms by opening one", async () => {
  const { workspace, fetched } = await drop({ ...NOTES, "units/a.fbi": "[UNITINFO]{buildcost=5;}" }, true);
  expect([workspace.game.profile.game, fetched]).toEqual(["kingdoms", ["units/a.fbi"]]);
});

test("a game folder of one file, among many that are left out, opens", async () => {
  const { call } = await drop({ ...NOTES, "inner/units/a.fbi": "[UNITINFO]{}" }, true);
  expect(await call("overview", {})).toMatchObject({ files: 1, bytes: 12 });
});
