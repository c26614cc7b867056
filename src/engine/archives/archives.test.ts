import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { archiveOf, idOf, workspaceOf } from "../../dev/testing/game-folders.ts";
import { FIXTURES } from "../../dev/testing/samples.ts";
import { INLINE_WORK } from "../../formats/hapi/runner.ts";
import { sourceDetails } from "./archives.ts";
import { overview } from "../files/overview.ts";
import { verifySources } from "./verify.ts";

test("each source has its wins and losses, its rivals, and a mark when it is fully hidden", async () => {
  const workspace = await workspaceOf({
    "a.ufo": { x: "1", y: "1", own: "1" },
    "b.ufo": { y: "2", z: "2" },
    "c.ufo": { x: "3", z: "3" },
  });
  expect(overview(workspace).mounted.map(({ layer }) => layer)).toMatchObject([
    { won: 2, lost: 0, unique: 1, isHidden: false },
    { won: 1, lost: 1, unique: 0, isHidden: false },
    { won: 0, lost: 2, unique: 0, isHidden: true },
  ]);
  expect(await sourceDetails(workspace, { id: idOf(workspace, "b.ufo") }, INLINE_WORK)).toMatchObject({
    overrides: [{ name: "c.ufo", paths: 1 }],
    overriddenBy: [{ name: "a.ufo", paths: 1 }],
  });
});

test("an archive that is not mounted still has its facts", async () => {
  const whole = await archiveOf({ "a/b/c.txt": "12345", "d.txt": "678" }, { method: "stored", key: 7 });
  const workspace = await workspaceOf({ "cut.ufo": whole.subarray(0, -36) });
  expect(await sourceDetails(workspace, { id: idOf(workspace, "cut.ufo") }, INLINE_WORK)).toMatchObject({
    files: 2,
    unpackedSize: 8,
    hasTrailer: false,
    verdict: { wouldMount: false, reason: "no-trailer" },
    facts: { key: 7, folders: 2, packedSize: 8, methods: [{ method: "stored", files: 2 }] },
  });
});

test("verifying lays damage to its own archive and file", async () => {
  const workspace = await workspaceOf({
    "bad.ufo": readFileSync(join(FIXTURES, "broken/file-checksum.ufo")),
    "good.ufo": { "bad.txt": "sound" },
  });
  const ids = ["bad.ufo", "good.ufo"].map((name) => idOf(workspace, name));
  const [bad, good] = await verifySources(workspace, { ids }, INLINE_WORK);
  expect(bad.damaged.items).toMatchObject([{ copy: { path: "bad.txt", sourceName: "bad.ufo" } }]);
  expect(bad.damaged.items[0].reason).toMatch(/checksum/);
  expect(good).toMatchObject({ files: 1, damaged: { total: 0 } });
});
