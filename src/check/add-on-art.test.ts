import { expect, test } from "vitest";
import { workspaceOf, type FolderSpec } from "../dev/testing/game-folders.ts";
import { addOn, unit, withBase } from "../dev/testing/made-games.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";
import { loadGame } from "../game/loaded-game.ts";
import { cancelled, SILENT_JOB } from "../jobs/job.ts";
import { ResultCache } from "../jobs/result-cache.ts";
import { checkGame } from "./check-game.ts";
import { recordOf } from "./report.ts";

async function opened(spec: FolderSpec) {
  const { game } = await workspaceOf(withBase(spec));
  return { game, work: { ...INLINE_WORK, cache: new ResultCache() } };
}

const FAULTY = {
  "tank.ufo": { ...addOn("TANK", 0), "objects3d/TANK.3do": "not a model at all" },
  "jeep.ufo": { ...addOn("JEEP", 1), "unitpics/JEEP.pcx": "" },
};

test("a check finds an add-on's broken art", async () => {
  const { game, work } = await opened(FAULTY);
  const { findings } = await checkGame(game, work);
  expect(findings.map(recordOf)).toMatchObject([
    { code: "bad-asset", paths: ["objects3d/TANK.3do"] },
    { code: "bad-asset", paths: ["unitpics/JEEP.pcx"] },
  ]);
});

test("what the game never loads is no finding", async () => {
  const { game, work } = await opened({
    "tank.ufo": { ...unit("TANK"), "objects3d/spare.3do": "junk", "notes/old.tdf": "[A]{" },
  });
  expect((await checkGame(game, work)).findings).toEqual([]);
});

test("a check takes over from a read that is cancelled", async () => {
  const first = await opened(FAULTY);
  const expected = (await checkGame(first.game, first.work)).findings.map(recordOf);
  for (const allowed of [0, 1, 2]) {
    const { game, work } = await opened(FAULTY);
    let pauses = 0;
    const pause = () => (pauses++ < allowed ? Promise.resolve() : Promise.reject(cancelled()));
    const stopped = expect(loadGame(game, { ...work, job: { ...SILENT_JOB, pause } })).rejects.toThrow(
      "cancelled",
    );
    expect((await checkGame(game, work)).findings.map(recordOf)).toEqual(expected);
    await stopped;
  }
});
