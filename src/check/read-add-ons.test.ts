import { expect, test } from "vitest";
import { inputsOf, openInto, type FolderSpec } from "../dev/testing/game-folders.ts";
import { addOn, unit, withBase } from "../dev/testing/made-games.ts";
import { Workspace } from "../engine/workspace.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";
import { awaitsInspection } from "../game/asset-facts.ts";
import { loadGame } from "../game/loaded-game.ts";
import { cancelled, SILENT_JOB } from "../jobs/job.ts";
import { ResultCache } from "../jobs/result-cache.ts";
import { checkGame } from "./check-game.ts";
import { readAddOns } from "./read-add-ons.ts";
import { recordOf } from "./report.ts";

/** `reads` has an archive's name for each read of it after its directory. */
async function watched(spec: FolderSpec) {
  const reads: string[] = [];
  const inputs = (await inputsOf(withBase(spec))).map(({ source, ...input }) => ({
    ...input,
    source: {
      size: source.size,
      read: (offset: number, length: number) => (reads.push(input.path), source.read(offset, length)),
    },
  }));
  const workspace = new Workspace();
  await openInto(workspace, [inputs], SILENT_JOB);
  reads.length = 0;
  return { game: workspace.game, reads, work: { ...INLINE_WORK, cache: new ResultCache() } };
}

const FAULTY = {
  "tank.ufo": { ...addOn("TANK", 0), "objects3d/TANK.3do": "not a model at all" },
  "jeep.ufo": { ...addOn("JEEP", 1), "unitpics/JEEP.pcx": "" },
};

test("a check reads an add-on once, and finds its broken art", async () => {
  const { game, reads, work } = await watched(FAULTY);
  const { findings } = await checkGame(game, work);
  expect(findings.map(recordOf)).toMatchObject([
    { code: "bad-asset", paths: ["objects3d/TANK.3do"] },
    { code: "bad-asset", paths: ["unitpics/JEEP.pcx"] },
  ]);
  expect(reads.toSorted()).toEqual(["jeep.ufo", "tank.ufo", "totala1.hpi"]);
});

test("what is read along, and the game never loads, is no finding", async () => {
  const { game, work } = await watched({
    "tank.ufo": { ...unit("TANK"), "objects3d/spare.3do": "junk", "notes/old.tdf": "[A]{" },
  });
  expect((await checkGame(game, work)).findings).toEqual([]);
  expect(awaitsInspection(game.files.winner("objects3d/spare.3do")!.file, work)).toBe(false);
});

test("an archive that unpacks to megabytes is read only where it is needed", async () => {
  const spare = Object.fromEntries([1, 2, 3].map((n) => [`sounds/spare${n}.wav`, new Uint8Array(1_500_000)]));
  const { game, work } = await watched({ "tank.ufo": { ...unit("TANK"), ...spare } });
  await checkGame(game, work);
  expect(awaitsInspection(game.files.winner("sounds/spare1.wav")!.file, work)).toBe(true);
});

test.each([loadGame, readAddOns])("a check takes over from a read that is cancelled (%#)", async (read) => {
  const first = await watched(FAULTY);
  const expected = (await checkGame(first.game, first.work)).findings.map(recordOf);
  for (const allowed of [0, 1, 2]) {
    const { game, work } = await watched(FAULTY);
    let pauses = 0;
    const pause = () => (pauses++ < allowed ? Promise.resolve() : Promise.reject(cancelled()));
    const stopped = expect(read(game, { ...work, job: { ...SILENT_JOB, pause } })).rejects.toThrow(
      "cancelled",
    );
    expect((await checkGame(game, work)).findings.map(recordOf)).toEqual(expected);
    await stopped;
  }
});
