import { describe, expect, test } from "vitest";
import { draftTexts } from "../dev/testing/game-folders.ts";
import { STOCK } from "../layering/profiles.ts";
import { applyCommands, type DraftCommand } from "./draft-commands.ts";
import { applyEvent, changeBetween, MAX_UNDO_BYTES, NO_DRAFT, type DraftHistory } from "./draft-history.ts";
import { placePicked } from "./draft-paths.ts";
import { MAX_DRAFT_BYTES } from "./draft.ts";

const put = (contents: Record<string, string>): DraftCommand => ({
  kind: "put",
  files: Object.entries(contents).map(([path, text]) => ({ id: path, path, contents: new Blob([text]) })),
});
const draftOf = (contents: Record<string, string>) =>
  applyCommands(undefined, [{ kind: "start", name: "a.ufo" }, put(contents)]);
const FILES = { "units/a.fbi": "[UNITINFO]{x=1;}", "Units/sub/b.fbi": "b", "unitsE/c.fbi": "c" };
const after = async (...commands: DraftCommand[]) =>
  draftTexts(await applyCommands(await draftOf(FILES), commands));

describe("commands", () => {
  test("a file keeps its id and its turn through a put, a rename and edits", async () => {
    const texts = await after(
      put({ "UNITS/A.FBI": "[UNITINFO]{x=2;}" }),
      { kind: "rename", id: "units/a.fbi", path: ' "\\docs\\a.fbi" ' },
      { kind: "editText", id: "units/a.fbi", edits: [{ from: 13, to: 14, insert: "3" }] },
      { kind: "editText", id: "units/a.fbi", edits: [{ from: 0, to: 0, insert: "// é\n" }] },
    );
    expect(Object.entries(texts)[0]).toEqual(["docs/a.fbi", "// é\r\n[UNITINFO]{x=3;}"]);
  });

  test("a folder is renamed in any letter case, and files are moved and removed together", async () => {
    expect(Object.keys(await after({ kind: "renameFolder", folder: "units/", path: "old\\u" }))).toEqual([
      "old/u/a.fbi",
      "old/u/sub/b.fbi",
      "unitsE/c.fbi",
    ]);
    const ids = ["units/a.fbi", "unitsE/c.fbi"];
    expect(Object.keys(await after({ kind: "move", ids, folder: "" }))).toEqual([
      "a.fbi",
      "Units/sub/b.fbi",
      "c.fbi",
    ]);
    expect(Object.keys(await after({ kind: "remove", ids }))).toEqual(["Units/sub/b.fbi"]);
  });

  test.each([
    ["../up", /not a path inside a mod/],
    ["a/./b", /not a path inside a mod/],
    ["C:\\TA\\a", /not a path inside a mod/],
    ["Жук", /has no "Ж"/],
    ["unitsE/C.FBI", /already has a file there|a file and a folder/],
  ])("every way in refuses %s", async (path, cause) => {
    await expect(after({ kind: "rename", id: "units/a.fbi", path })).rejects.toThrow(cause);
    await expect(after({ kind: "renameFolder", folder: "units/", path })).rejects.toThrow(cause);
    await expect(after({ kind: "move", ids: ["units/a.fbi"], folder: path })).rejects.toThrow(cause);
    await expect(after(put({ [`${path}/x`]: "" }))).rejects.toThrow(cause);
  });

  test("a draft past the limit is refused", async () => {
    const contents = { size: MAX_DRAFT_BYTES } as Blob;
    await expect(after({ kind: "put", files: [{ path: "big", contents }] })).rejects.toThrow(
      /over the limit/,
    );
  });
});

test.each([
  [["unitscb/arabow.fbi"], "", ["unitscb/arabow.fbi"]],
  [["unitsX/a.fbi", "notes.txt"], "", ["unitsX/a.fbi", "notes.txt"]],
  [["My mod/units/a.fbi", "My mod/read.txt"], "", ["units/a.fbi", "read.txt"]],
  [["Units/units/a.fbi", "Units/scripts/a.cob"], "", ["units/a.fbi", "scripts/a.cob"]],
  [["Units/a.fbi"], "units/", ["units/a.fbi"]],
  [["features/maps/a.tdf"], "", ["features/maps/a.tdf"]],
  [["urban/car.tdf"], "features/", ["features/urban/car.tdf"]],
  [["units"], "units/", ["units/units"]],
])("picked %j, into %j", (paths, into, wanted) => {
  expect(placePicked(paths, into, STOCK)).toEqual(wanted);
});

describe("undo", () => {
  async function change(history: DraftHistory, commands: DraftCommand[], group?: string) {
    return applyEvent(
      history,
      changeBetween(history.draft, await applyCommands(history.draft, commands), group)!,
    );
  }

  test("several commands are one step, and so are changes of one group in a row", async () => {
    let history = await change(NO_DRAFT, [{ kind: "start", name: "a.ufo" }, put({ a: "1" })]);
    for (const text of ["2", "3"]) history = await change(history, [put({ a: text })], "typing");
    history = applyEvent(history, { kind: "undo" });
    expect(await draftTexts(history.draft)).toEqual({ a: "1" });
    expect(applyEvent(history, { kind: "undo" }).draft).toBeUndefined();
    expect(await draftTexts(applyEvent(history, { kind: "redo" }).draft)).toEqual({ a: "3" });
    expect((await change(history, [put({ a: "4" })], "typing")).past).toHaveLength(2);
  });

  test("it is bounded by the bytes that only it holds, not by steps", async () => {
    const big: DraftCommand = {
      kind: "put",
      files: [{ path: "big", contents: { size: MAX_UNDO_BYTES * 0.4 } as Blob }],
    };
    let history = await change(NO_DRAFT, [{ kind: "start", name: "a.ufo" }, big]);
    for (let step = 0; step < 300; step++) history = await change(history, [put({ a: String(step) })]);
    expect(history.past).toHaveLength(301);
    for (let step = 0; step < 3; step++) history = await change(history, [big]);
    expect(history.past).toHaveLength(2);
  });

  test("an event holds only the file that changed", async () => {
    const before = await draftOf(FILES);
    const event = changeBetween(before, await applyCommands(before, [put({ "unitsE/c.fbi": "new" })]));
    expect(event).toMatchObject({ patch: { changed: [{ path: "unitsE/c.fbi" }], removed: [] } });
    expect(changeBetween(before, await applyCommands(before, [{ kind: "remove", ids: [] }]))).toBeUndefined();
  });
});
