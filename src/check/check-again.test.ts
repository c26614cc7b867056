import { join } from "node:path";
import { expect, test } from "vitest";
import { decodeText } from "../bytes/text.ts";
import { idOf, startDraft, workspaceOf } from "../dev/testing/game-folders.ts";
import { unit, withBase } from "../dev/testing/made-games.ts";
import { FIXTURES } from "../dev/testing/samples.ts";
import { readFile } from "../formats/hapi/read-files.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";
import { ResultCache } from "../jobs/result-cache.ts";
import { mountGame, type MountedGame } from "../layering/mount-game.ts";
import { checkGame } from "./check-game.ts";
import { recordOf } from "./report.ts";

const findings = async (game: MountedGame, cache: ResultCache) =>
  (await checkGame(game, { ...INLINE_WORK, cache })).findings.map(recordOf);

test("a check after an edit or a switch finds what a first check of the same files does", async () => {
  const workspace = await workspaceOf(join(FIXTURES, "conflicts"));
  const cache = new ResultCache();
  const outcomes = new Set<string>();
  async function compare() {
    const { sources, settings } = workspace.game;
    const again = await findings(workspace.game, cache);
    expect(again).toEqual(await findings(mountGame(sources, settings, workspace.whatIfs), new ResultCache()));
    outcomes.add(JSON.stringify(again));
  }
  await compare();

  for (const { file } of workspace.game.files.listing(({ key }) => /\.(fbi|tdf)$/.test(key))) {
    const text = decodeText(await readFile(file, INLINE_WORK));
    for (const edited of [text.replace(/\[(\w+)\]/, "[X$1]"), text.replace(/name=/i, "name=X"), ""]) {
      await startDraft(workspace, "!draft.ccx", { [file.path]: edited });
      await compare();
    }
  }
  for (const { name } of workspace.openedSources) {
    workspace.choose({ whatIfs: { off: [idOf(workspace, name)], names: {} } });
    await compare();
  }
  expect(outcomes.size).toBeGreaterThan(20);
}, 60_000);

test("an edit of the sides is a reason to look at every unit again", async () => {
  const workspace = await workspaceOf(withBase({ "arm.ufo": unit("TANK", { Side: "ARM" }) }));
  const cache = new ResultCache();
  const aboutSides = async () =>
    (await findings(workspace.game, cache)).filter(({ message }) => message.includes("has no side"));
  expect(await aboutSides()).toEqual([]);
  await startDraft(workspace, "mod.ufo", { "gamedata/sidedata.tdf": "[SIDE0]{name=OTHER;}" });
  expect(await aboutSides()).not.toEqual([]);
});
