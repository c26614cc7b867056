import { expect, test } from "vitest";
import { decodeText } from "../bytes/text.ts";
import { archiveOf, idOf, inputsOf, openInto, startDraft, workspaceOf } from "../dev/testing/game-folders.ts";
import { readFile } from "../formats/hapi/read-files.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";
import { cancelled, SILENT_JOB } from "../jobs/job.ts";
import { pathDetails } from "./files/path-details.ts";
import { winnerChanges } from "./archives/winner-changes.ts";
import { MAX_NESTING, type Workspace } from "./workspace.ts";

const sourcesOf = (workspace: Workspace, key: string) =>
  pathDetails(workspace, { key }, INLINE_WORK).copies.map(({ sourceName }) => sourceName);

test("a later batch is added, and takes the place of a name in any case", async () => {
  const workspace = await workspaceOf({});
  const batches = [
    await inputsOf({ "a.ufo": { x: "a" }, "b.ufo": { x: "b" } }),
    await inputsOf({ "B.UFO": { x: "B" }, "c.ufo": { x: "c" } }),
  ];
  expect(await openInto(workspace, batches, SILENT_JOB)).toMatchObject([
    { old: { path: "b.ufo" }, by: { path: "B.UFO" } },
  ]);
  expect(sourcesOf(workspace, "x")).toEqual(["a.ufo", "B.UFO", "c.ufo"]);
});

test("a cancelled opening changes nothing", async () => {
  const workspace = await workspaceOf({ "a.ufo": { x: "a" } });
  const job = { ...SILENT_JOB, pause: () => Promise.reject(cancelled()) };
  await expect(openInto(workspace, [await inputsOf({ "b.ufo": { x: "b" } })], job)).rejects.toThrow(
    "cancelled",
  );
  expect(sourcesOf(workspace, "x")).toEqual(["a.ufo"]);
});

test.each([
  ["a.ufo", ["a.ufo (draft)", "m.ufo"]],
  ["z.ufo", ["m.ufo", "z.ufo (draft)"]],
  ["z.ccx", ["z.ccx (draft)", "m.ufo"]],
  ["M.UFO", ["M.UFO (draft)"]],
  ["a.txt", ["m.ufo"]],
])("a draft named %s mounts where that name would", async (name, sources) => {
  const workspace = await workspaceOf({ "m.ufo": { x: "m" } });
  await startDraft(workspace, name, { x: "d" });
  expect(sourcesOf(workspace, "x")).toEqual(sources);
});

test("a what-if tells which paths and definitions get a different winner", async () => {
  const workspace = await workspaceOf({
    "a.ufo": { "weapons/a.tdf": "[GUN]{ID=1;}", x: "a" },
    "b.ufo": { "weapons/b.tdf": "[GUN]{ID=1;}", x: "b" },
  });
  const id = idOf(workspace, "a.ufo");
  const changes = async () => {
    const { paths, definitions } = await winnerChanges(workspace, {}, INLINE_WORK);
    return [...paths.items, ...definitions.items].map(({ what, after }) => [what, after?.sourceName]).sort();
  };

  workspace.choose({ whatIfs: { off: [], names: { [id]: "c.ufo" } } });
  expect(await changes()).toEqual([
    // The last of two with one ID is what the game uses.
    ["weapon GUN", "c.ufo"],
    ["x", "b.ufo"],
  ]);
  workspace.choose({ whatIfs: { off: [id], names: {} } });
  expect(await changes()).toContainEqual(["weapons/a.tdf", undefined]);
  expect(pathDetails(workspace, { key: "x" }, INLINE_WORK).unmounted).toMatchObject([
    { why: "switched off" },
  ]);
  workspace.choose({ whatIfs: { off: [], names: {} } });
  expect(await changes()).toEqual([]);
});

test("archives inside archives open in place, down to the limit", async () => {
  let bytes = await archiveOf({ "in.ufo": "the core" });
  for (let depth = 0; depth < MAX_NESTING; depth++) bytes = await archiveOf({ "in.ufo": bytes });
  const workspace = await workspaceOf({ "top.ufo": bytes });
  const ref = { source: idOf(workspace, "top.ufo"), path: "in.ufo", twin: 0 };
  for (let depth = 0; depth < MAX_NESTING; depth++) ref.source = (await workspace.openNested(ref)).id;

  expect(decodeText(await readFile(workspace.copy(ref).file))).toBe("the core");
  await expect(workspace.openNested(ref)).rejects.toThrow(/archives inside archives is over the limit of 8/);
});
