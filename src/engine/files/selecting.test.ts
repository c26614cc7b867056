import { expect, test } from "vitest";
import { inputsOf, NO_FILTER, openInto, workspaceOf } from "../../dev/testing/game-folders.ts";
import { INLINE_WORK } from "../../formats/hapi/runner.ts";
import { SILENT_JOB } from "../../jobs/job.ts";
import type { TreeId } from "../../layering/tree-ids.ts";
import type { FileFilter } from "./file-filter.ts";
import type { SelectionStep } from "./selection.ts";
import type { Workspace } from "../workspace.ts";
import { selectedRows } from "./selecting.ts";
import { selectionSummary } from "./selection-summary.ts";

const GAME = {
  "a.ufo": { "docs/x": "", "docs/y": "", "units/tank": "" },
  "z.ufo": { "docs/x": "", "docs/z": "", "units/scout": "" },
};

const pick = (id: TreeId, filter: Partial<FileFilter> = {}): SelectionStep => ({
  ids: [id],
  filter: { ...NO_FILTER, ...filter },
});
const toggle = (...what: Parameters<typeof pick>) => ({ ...pick(...what), toggles: true });

async function copiesOf(workspace: Workspace, steps: SelectionStep[]) {
  const { copies } = await selectionSummary(workspace, { steps }, INLINE_WORK);
  return copies.map(({ sourceName, path }) => `${sourceName[0]}:${path}`).join(" ");
}

test.each([
  ["a folder's files that passed its filter", [pick("folder:docs/", { show: "conflicts" })], "a:docs/x"],
  [
    "a folder, and a file found later",
    [pick("folder:docs/"), toggle("file:units/tank", { query: "tank" })],
    "a:docs/x a:docs/y z:docs/z a:units/tank",
  ],
  ["one source's copies", [pick("folder:docs/", { source: "game:z.ufo" })], "z:docs/x z:docs/z"],
  [
    "those copies still, when the whole folder is added",
    [pick("file:docs/x", { source: "game:z.ufo" }), toggle("folder:docs/")],
    "z:docs/x a:docs/y z:docs/z",
  ],
  [
    "everything but a folder, and one of its files again",
    [pick("folder:"), toggle("folder:docs/"), toggle("file:docs/y")],
    "a:docs/y z:units/scout a:units/tank",
  ],
  [
    "the copy on screen",
    [{ ...pick("file:docs/x"), copy: { source: "game:z.ufo", path: "docs/x", twin: 0 } }],
    "z:docs/x",
  ],
])("a selection is %s", async (_, steps, expected) => {
  expect(await copiesOf(await workspaceOf(GAME), steps)).toBe(expected);
});

test("it is the files that the tree shows now, after a reload or a switch", async () => {
  const workspace = await workspaceOf(GAME);
  const steps = [pick("folder:docs/")];
  expect(await copiesOf(workspace, steps)).toBe("a:docs/x a:docs/y z:docs/z");
  await openInto(
    workspace,
    [await inputsOf({ ...GAME, "0.ufo": { "docs/x": "", "docs/new": "" } })],
    SILENT_JOB,
  );
  expect(await copiesOf(workspace, steps)).toBe("0:docs/new 0:docs/x a:docs/y z:docs/z");
  expect(await copiesOf(workspace, [pick("file:docs/x")])).toBe("0:docs/x");
  workspace.choose({ whatIfs: { off: ["game:0.ufo", "game:a.ufo"], names: {} } });
  expect(await copiesOf(workspace, steps)).toBe("z:docs/x z:docs/z");
  // The preview of one file falls back on a copy that is off.
  expect(await copiesOf(workspace, [pick("file:docs/y")])).toBe("a:docs/y");
});

test("a folder's row is selected only where all the files that it shows are", async () => {
  const request = { steps: [pick("folder:"), toggle("file:docs/y")], open: ["docs/"], offsets: {} };
  const workspace = await workspaceOf(GAME);
  const rowsUnder = (filter: FileFilter) => selectedRows(workspace, { ...request, filter }, INLINE_WORK);
  expect(await rowsUnder(NO_FILTER)).toEqual(["file:docs/x", "file:docs/z", "folder:units/"]);
  expect(await rowsUnder({ ...NO_FILTER, show: "conflicts" })).toEqual(["folder:docs/", "file:docs/x"]);
});
