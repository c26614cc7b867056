import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HpiError } from "../bytes/error.ts";
import { foldCase } from "../bytes/letter-case.ts";
import { memorySource } from "../bytes/source.ts";
import { MemoryDisk } from "../dev/testing/memory-disk.ts";
import { SILENT_JOB } from "../jobs/job.ts";
import { INLINE_WORK as WORK } from "../formats/hapi/runner.ts";
import { isInterrupted, isOwnPath } from "../layering/own-folder.ts";
import { NO_WHAT_IFS, type WhatIfs } from "../layering/what-ifs.ts";
import { isArchivePath, KEPT_FOLDER, NEW_FOLDER, SETS_PATH } from "./folder-paths.ts";
import { readFolderState, type FolderState } from "./folder-state.ts";
import { carryOut, DiskWriter } from "./folder-writer.ts";
import { inSafeOrder } from "./move-order.ts";
import { planInstall } from "./plan-install.ts";
import { planDeleteSet, planSaveSet, planSwitchToSet } from "./plan-sets.ts";
import { planWhatIfs, switchedOn } from "./plan-switches.ts";
import { lastUndoable, planUndo } from "./plan-undo.ts";
import { describeMove, type Plan } from "./plan.ts";

type Planner = (state: FolderState) => Plan | Promise<Plan>;

const GAME = { "a.ufo": "A", "b.ufo": "B", "rev31.gp3": "patch", "readme.txt": "text", "units/x.fbi": "X" };
const OFF = "_hpi-explorer/off/";

const stateOf = async (disk: MemoryDisk) => readFolderState(await disk.list(), WORK);
const gameFiles = (disk: MemoryDisk) => disk.texts((path) => !isOwnPath(path));
const archives = (disk: MemoryDisk) => disk.texts(isArchivePath);

async function change(disk: MemoryDisk, ...planners: Planner[]) {
  for (const planner of planners)
    await carryOut(await planner(await stateOf(disk)), new DiskWriter(disk), SILENT_JOB);
}

const install =
  (name: string, text: string, modName?: string): Planner =>
  (state) =>
    planInstall(
      state,
      [
        {
          defaultName: name,
          name: modName,
          archives: [{ name, source: memorySource(new TextEncoder().encode(text)) }],
        },
      ],
      WORK,
    );
const apply = (whatIfs: Partial<WhatIfs>) => (state: FolderState) =>
  planWhatIfs(state, { ...NO_WHAT_IFS, ...whatIfs });
const saveSet =
  (name: string): Planner =>
  (state) =>
    planSaveSet(state, name, switchedOn(state, NO_WHAT_IFS), WORK);
const switchTo = (name: string) => (state: FolderState) => planSwitchToSet(state, name);
const undo =
  (step?: number): Planner =>
  (state) =>
    planUndo(state, step ?? lastUndoable(state)!.number, WORK);

/** The archives after a plan's moves have been made one by one, on a disk that ignores case. */
function madeByHand(disk: MemoryDisk, { moves }: Plan, newText: string) {
  const files = new Map(Object.entries(disk.texts()));
  for (const { from, to } of inSafeOrder(moves, true)) {
    const text = from.startsWith(NEW_FOLDER) ? newText : files.get(from);
    files.delete(from);
    expect([...files.keys()].map(foldCase)).not.toContain(foldCase(to));
    files.set(to, text!);
  }
  return Object.fromEntries([...files].filter(([path]) => isArchivePath(path)));
}

describe("plans", () => {
  test("a set follows an archive through its renames", async () => {
    const disk = new MemoryDisk(GAME);
    const rename = (from: string, to: string) => apply({ names: { [`game:${from}`]: to } });
    await change(
      disk,
      saveSet("all"),
      rename("a.ufo", "c.ufo"),
      rename("c.ufo", "d.ufo"),
      apply({ off: ["game:d.ufo"] }),
    );
    expect(switchTo("all")(await stateOf(disk))).toMatchObject({ moves: [{ to: "d.ufo" }], warnings: [] });
  });

  test("it still does once another archive has taken the old name", async () => {
    const disk = new MemoryDisk(GAME);
    await change(
      disk,
      saveSet("old"),
      apply({ names: { "game:a.ufo": "old-a.ufo" } }),
      install("a.ufo", "new build"),
      saveSet("both"),
      switchTo("old"),
    );
    expect(archives(disk)).toEqual({
      "old-a.ufo": "A",
      [`${OFF}a.ufo`]: "new build",
      "b.ufo": "B",
      "rev31.gp3": "patch",
    });
    await change(disk, switchTo("both"), install("old-a.ufo", "third"), switchTo("old"));
    expect(gameFiles(disk)["old-a.ufo"]).toBe("third");
  });

  test("switches and names are titled by what they do", async () => {
    const state = await stateOf(new MemoryDisk(GAME));
    expect(apply({ off: ["game:a.ufo"] })(state).title).toBe("Switch a.ufo off");
    expect(apply({ off: ["game:b.ufo"], names: { "game:a.ufo": "c.ufo" } })(state).title).toBe(
      "Rename a.ufo to c.ufo, and 1 other change",
    );
  });

  test("an undo is refused where the file that it would bring back has been deleted", async () => {
    const disk = new MemoryDisk(GAME);
    await change(disk, install("c.ufo", "1"), install("c.ufo", "2"), saveSet("one"), saveSet("two"));
    for (const path of Object.keys(disk.texts((path) => path.startsWith(KEPT_FOLDER))))
      await disk.remove(path);
    await expect(change(disk, undo(2))).rejects.toThrow(/step 2 cannot be undone.* c\.ufo has been deleted/);
    await expect(change(disk, undo(4))).rejects.toThrow(/sets\.json has been deleted/);
    // Before both installs there was none, so nothing is missed.
    await change(disk, undo(1));
    expect(gameFiles(disk)).toEqual(GAME);
  });

  test("an install keeps what it replaces, in any letter case, and undo brings that back", async () => {
    const disk = new MemoryDisk(GAME);
    await change(disk, install("A.UFO", "new"));
    expect(archives(disk)).toEqual({ "A.UFO": "new", "b.ufo": "B", "rev31.gp3": "patch" });
    expect(Object.values(disk.texts(isOwnPath))).toContain("A");
    await change(disk, undo());
    expect(gameFiles(disk)).toEqual(GAME);
    expect(Object.values(disk.texts(isOwnPath))).toContain("new");
  });

  test("sets tell two archives of one name apart", async () => {
    const disk = new MemoryDisk(GAME);
    await change(disk, saveSet("stock"), install("rev31.gp3", "overhaul"), saveSet("modded"));
    await change(disk, switchTo("STOCK"));
    expect(gameFiles(disk)).toEqual(GAME);
    await change(disk, switchTo("modded"));
    expect(gameFiles(disk)).toEqual({ ...GAME, "rev31.gp3": "overhaul" });
  });

  test("an archive that a set was saved with stays at hand when another mod of its file name is installed", async () => {
    const disk = new MemoryDisk(GAME);
    await change(
      disk,
      saveSet("one"),
      install("a.ufo", "second version", "Other"),
      saveSet("two"),
      switchTo("one"),
    );
    expect(gameFiles(disk)).toEqual(GAME);
    await change(disk, switchTo("two"));
    expect(gameFiles(disk)["a.ufo"]).toBe("second version");
  });

  test("names that go round in a ring can be changed by hand", async () => {
    const disk = new MemoryDisk({ "a.ufo": "A", "b.ufo": "B", "c.ufo": "C" });
    const names = { "game:a.ufo": "B.ufo", "game:b.ufo": "c.ufo", "game:c.ufo": "a.ufo" };
    const plan = apply({ names })(await stateOf(disk));
    expect(madeByHand(disk, plan, "")).toEqual({ "B.ufo": "A", "c.ufo": "B", "a.ufo": "C" });
    expect(inSafeOrder(plan.moves, true).map(describeMove)).toEqual([
      "Put a.ufo aside",
      "Rename c.ufo to a.ufo",
      "Rename b.ufo to c.ufo",
      "Rename a.ufo to B.ufo",
    ]);
    expect(inSafeOrder(plan.moves, false)).toHaveLength(3);
  });

  test("two archives swap names", async () => {
    const disk = new MemoryDisk(GAME);
    await change(disk, apply({ names: { "game:a.ufo": "b.ufo", "game:b.ufo": "a.ufo" } }));
    expect(gameFiles(disk)).toEqual({ ...GAME, "a.ufo": "B", "b.ufo": "A" });
  });

  test.each(["../x.ufo", "x.exe", "c:x.ufo", "CON.ufo", "sub/x.ufo", "x.ufo "])(
    "%s is refused as a name",
    async (name) => {
      const disk = new MemoryDisk(GAME);
      await expect(change(disk, install(name, ""))).rejects.toThrow("cannot be an archive's name");
      await expect(change(disk, apply({ names: { "game:a.ufo": name } }))).rejects.toThrow(HpiError);
      expect(disk.texts()).toEqual(GAME);
    },
  );

  test("an early step is undone alone, or with the steps that built on it", async () => {
    const disk = new MemoryDisk(GAME);
    await change(disk, install("c.ufo", "1"), apply({ off: ["game:a.ufo"] }), install("c.ufo", "2"));
    expect((await undo(1)(await stateOf(disk))).warnings.join()).toContain('undone too: "c.ufo: updated"');
    await change(disk, undo(1));
    expect(archives(disk)).toEqual({ [`${OFF}a.ufo`]: "A", "b.ufo": "B", "rev31.gp3": "patch" });
  });

  test("an undo keeps a file that the user has put in the way", async () => {
    const disk = new MemoryDisk(GAME);
    await change(disk, apply({ off: ["game:a.ufo"] }));
    disk.put("A.ufo", "by hand");
    await change(disk, undo());
    expect(gameFiles(disk)).toEqual(GAME);
    expect(Object.values(disk.texts(isOwnPath))).toContain("by hand");
  });

  test("a plan for a folder that has changed since moves nothing", async () => {
    const disk = new MemoryDisk(GAME);
    const plan = await install("a.ufo", "new")(await stateOf(disk));
    disk.put("a.ufo", "Z");
    await expect(change(disk, () => plan)).rejects.toMatchObject({ code: "source-changed" });
    expect(disk.texts()).toEqual({ ...GAME, "a.ufo": "Z" });
  });

  test.each([
    ['{"version": 3}', "a later release wrote it"],
    ['{"version": 1, "sets": [', "cut short"],
    ['{"version": 1, "sets": [{}]}', "sets.0.name is wrong"],
  ])("the sets %s are not written over", async (text, cause) => {
    const disk = new MemoryDisk({ ...GAME, [SETS_PATH]: text });
    await expect(change(disk, saveSet("x"))).rejects.toThrow(cause);
    expect(disk.texts()[SETS_PATH]).toBe(text);
  });

  test("what version 1 stored is read, also as Notepad saves it", async () => {
    const moves = [{ from: "c.ufo", to: `${OFF}c.ufo`, size: 1 }];
    const step = { version: 1, kind: "apply", title: "Off", moves, number: 1, date: 0, owner: "browser" };
    const disk = new MemoryDisk({
      ...GAME,
      [`${OFF}c.ufo`]: "C",
      "_hpi-explorer/history/1.json": JSON.stringify(step),
      [SETS_PATH]: '\uFEFF{"version": 1,\r\n"sets": [{"name": "b", "archives": [{"name": "B.UFO"}]}]}\r\n',
    });
    await change(disk, undo(), switchTo("b"));
    expect(Object.keys(archives(disk)).sort()).toEqual([
      ...["a.ufo", "c.ufo", "rev31.gp3"].map((name) => OFF + name),
      "b.ufo",
    ]);
  });

  test("an install of version 1 is one mod, and a set of version 1 follows its updates", async () => {
    const moves = [
      ["m.ufo", 1],
      ["m-loose.ufo", 2],
    ].map(([to, size]) => ({ from: `${NEW_FOLDER}x-${to}`, to, size }));
    const step = {
      version: 1,
      kind: "install",
      title: "Install",
      moves,
      number: 1,
      date: 0,
      owner: "browser",
    };
    const sets = [
      { name: "old", archives: [{ name: "a.ufo", size: 3, date: 5 }] },
      {
        name: "all",
        archives: [
          { name: "a.ufo", size: 1 },
          { name: "m.ufo", size: 1 },
          { name: "m-loose.ufo", size: 2 },
        ],
      },
    ];
    const disk = new MemoryDisk({
      ...{ "a.ufo": "A", [`${OFF}a.ufo`]: "old", "m.ufo": "1", "m-loose.ufo": "11" },
      "_hpi-explorer/history/1.json": JSON.stringify(step),
      [SETS_PATH]: JSON.stringify({ version: 1, sets }),
    });
    await change(disk, install("m.ufo", "222"), saveSet("new"), switchTo("old"));
    expect(gameFiles(disk)).toEqual({ "a.ufo": "old" });
    expect(switchTo("all")(await stateOf(disk)).warnings).toEqual([]);
    await change(disk, switchTo("all"));
    expect(gameFiles(disk)).toEqual({ "a.ufo": "A", "m.ufo": "222" });
  });

  test("no archive is moved while the game runs, but a set can be saved", async () => {
    const disk = Object.assign(new MemoryDisk(GAME), { runningGame: () => Promise.resolve("TotalA.exe") });
    await expect(change(disk, install("a.ufo", "new"))).rejects.toThrow("TotalA.exe is running");
    expect(disk.texts()).toEqual(GAME);
    await change(disk, saveSet("all"));
    expect((await stateOf(disk)).sets).toHaveLength(1);
  });

  test("a history that came with the folder cannot move other files", async () => {
    const moves = [{ from: "a.ufo", to: "readme.txt", size: 4 }];
    const step = { version: 1, kind: "apply", title: "", moves, number: 1, date: 0, owner: "x" };
    const state = await stateOf(new MemoryDisk({ "_hpi-explorer/history/1.json": JSON.stringify(step) }));
    expect(state.steps).toEqual([]);
    expect(state.faults[0].message).toContain("moves.0.to is wrong");
  });

  test("any changes lose nothing, and undoing them in any order gives the first folder", async () => {
    const name = fc.constantFrom("a.ufo", "A.UFO", "b.ufo", "c.ufo", "rev31.gp3");
    const kind = fc.constantFrom("install", "switch", "rename", "save", "set", "delete", "undo");
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(kind, name, fc.nat(9)), { size: "medium", maxLength: 14 }),
        async (deeds) => {
          const disk = new MemoryDisk(GAME);
          const texts = Object.values(GAME);
          for (const [index, [kind, name, pick]] of deeds.entries()) {
            const state = await stateOf(disk);
            const id = `game:${state.archives.at(pick % state.archives.length)?.path ?? ""}`;
            const steps = state.steps.filter((step) => step.kind !== "undo");
            const planner = {
              install: install(name, `text ${index}`),
              switch: apply(id.includes(OFF) ? { on: [id] } : { off: [id] }),
              rename: apply({ names: { [id]: name } }),
              save: saveSet(String(pick % 2)),
              set: switchTo(String(pick % 2)),
              delete: () => planDeleteSet(state, String(pick % 2)),
              undo: undo(steps.at(pick % steps.length)?.number ?? 0),
            }[kind];
            let plan: Plan;
            try {
              plan = await planner(state);
            } catch (error) {
              if (error instanceof HpiError) continue;
              throw error;
            }
            const byHand = madeByHand(disk, plan, `text ${index}`);
            await change(disk, () => plan);
            expect(archives(disk)).toEqual(byHand);
            if (kind === "install") texts.push(`text ${index}`);
          }
          while (lastUndoable(await stateOf(disk))) await change(disk, undo());
          expect(gameFiles(disk)).toEqual(GAME);
          expect(Object.values(disk.texts())).toEqual(expect.arrayContaining(texts));
        },
      ),
      { numRuns: 400, seed: 14 },
    );
  });
});

describe.each<[string, Planner[], Planner]>([
  ["an install", [], install("a.ufo", "new")],
  [
    "a swap and a switch",
    [],
    apply({ off: ["game:rev31.gp3"], names: { "game:a.ufo": "b.ufo", "game:b.ufo": "a.ufo" } }),
  ],
  ["a saved set", [saveSet("old")], saveSet("new")],
  [
    "a switch of sets",
    [saveSet("stock"), install("rev31.gp3", "mod"), install("c.ufo", "C")],
    switchTo("stock"),
  ],
  ["an undo", [install("a.ufo", "new")], undo()],
])("%s", (_, earlier, planner) => {
  const summaryOf = async (disk: MemoryDisk) => {
    const { steps, sets, faults } = await stateOf(disk);
    return [archives(disk), steps.length, sets.map(({ name }) => name), faults];
  };

  /** Counts the disk's writes from 0, and fails those that `fails` picks. Gives whether any did. */
  async function failing(disk: MemoryDisk, fails: (count: number) => boolean, work: () => Promise<unknown>) {
    let [count, hasFailed] = [0, false];
    disk.beforeWrite = () => {
      if (!fails(count++)) return;
      hasFailed = true;
      throw new HpiError("write-failed", "the disk is full");
    };
    const error = await work().catch((error: unknown) => error);
    disk.beforeWrite = () => undefined;
    expect(error instanceof HpiError).toBe(hasFailed);
    return hasFailed;
  }

  test.each(["fails once", "is killed"])(
    "that %s at any write, and again in recovery, ends whole",
    async (how) => {
      const whole = new MemoryDisk(GAME);
      await change(whole, ...earlier);
      const before = await summaryOf(whole);
      await change(whole, planner);
      const outcomes = new Set<string>();

      for (let first = 0, hasFailed = true; hasFailed; first++)
        for (let second = 0, hasFailedAgain = true; hasFailedAgain; second++) {
          const disk = new MemoryDisk(GAME);
          await change(disk, ...earlier);
          const texts = Object.values(disk.texts());
          const fails = (count: number) => (how === "is killed" ? count >= first : count === first);
          hasFailed = await failing(disk, fails, () => change(disk, planner));
          if (!isInterrupted(await disk.list()))
            expect([before, await summaryOf(whole)]).toContainEqual(await summaryOf(disk));
          disk.owner = "second";
          hasFailedAgain = await failing(
            disk,
            (count) => count >= second,
            () => new DiskWriter(disk).recover(),
          );
          await new DiskWriter(disk).recover();

          const summary = await summaryOf(disk);
          expect([before, await summaryOf(whole)]).toContainEqual(summary);
          expect(isInterrupted(await disk.list())).toBe(false);
          expect(Object.values(disk.texts())).toEqual(expect.arrayContaining(texts));
          if (hasFailed) outcomes.add(summary[1] === before[1] ? "rolled back" : "finished");
        }
      expect([...outcomes]).toEqual(["rolled back", "finished"]);
    },
  );
});

test("a change that another program is still making is left to it", async () => {
  const disk = new MemoryDisk({ ...GAME, "_hpi-explorer/history/1-other.plan": "" });
  disk.isRunning = () => true;
  await expect(change(disk, apply({ off: ["game:a.ufo"] }))).rejects.toThrow("Another HPI Explorer");
  expect(gameFiles(disk)).toEqual(GAME);
});

test("the files of a change that begins while the folder is being recovered are left to it", async () => {
  const theirs = "_hpi-explorer/moving/2-other-0-b.ufo";
  const disk = new MemoryDisk({ "_hpi-explorer/moving/1-gone-0-a.ufo": "A" });
  disk.isRunning = (owner?: string) => owner === "other";
  const list = disk.list.bind(disk);
  disk.list = () => list().finally(() => disk.put(theirs, "B"));
  for (let tries = 0; tries < 2; tries++)
    await expect(new DiskWriter(disk).recover()).rejects.toThrow("Another HPI Explorer");
  expect(disk.texts()[theirs]).toBe("B");
});
