import { expect, test } from "vitest";
import { workspaceOf } from "../../dev/testing/game-folders.ts";
import { copyAt } from "../../dev/testing/made-art.ts";
import { INLINE_WORK } from "../../formats/hapi/runner.ts";
import { textProblems } from "./text-preview.ts";

test.each([
  ["guis/numeric.gui", "2 1 \r\n2 0 0 640 480\r\n10 Menu", 0],
  ["guis/binary.gui", "\x02\0\0\0menu", 0],
  ["guis/unclosed.gui", "[GADGET0]{", 1],
  ["weapons/numeric.tdf", "2 1", 1],
])("%s has %j, and so many problems: %i", async (path, text, count) => {
  const workspace = await workspaceOf({ "a.ufo": { [path]: text } });
  expect(await textProblems(workspace, copyAt(workspace, path), INLINE_WORK)).toHaveLength(count);
});
