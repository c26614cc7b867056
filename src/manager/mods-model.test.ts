// Random deeds on a folder, beside a model that knows only which version of each mod should be in the game.
import fc from "fast-check";
import { expect, test } from "vitest";
import { HpiError } from "../bytes/error.ts";
import { memorySource } from "../bytes/source.ts";
import { archiveOf } from "../dev/testing/game-folders.ts";
import { MemoryDisk } from "../dev/testing/memory-disk.ts";
import { readFile } from "../formats/hapi/read-files.ts";
import { INLINE_WORK as WORK } from "../formats/hapi/runner.ts";
import { mountGame } from "../layering/mount-game.ts";
import { inputId, openFolder } from "../layering/open-sources.ts";
import { NO_WHAT_IFS } from "../layering/what-ifs.ts";
import { readFolderState, type FolderState } from "./folder-state.ts";
import { carryOut, DiskWriter } from "./folder-writer.ts";
import { planInstall } from "./plan-install.ts";
import { otherVersionsOf, planRemove, planRestore, planSwitchMod } from "./plan-mods.ts";
import { planSaveSet, planSwitchToSet } from "./plan-sets.ts";
import { planWhatIfs, switchedOn } from "./plan-switches.ts";
import { lastUndoable, planUndo } from "./plan-undo.ts";
import type { Plan } from "./plan.ts";

const NAMES = ["Ants", "Bees", "Cats"];
const KINDS = [
  "install",
  "install",
  "install",
  "switch",
  "rename",
  "remove",
  "restore",
  "save",
  "set",
  "set",
  "undo",
  "undoInstall",
  "copy",
] as const;

/** Versions are numbered in the order that they were made, and all have one size. */
type Mods = Partial<Record<string, { version: number; isOn: boolean }>>;
interface Deed {
  plan: Plan;
  after: Mods;
  /** The mods that the plan must warn of. */
  warnsOf?: string[];
  onDone?: () => void;
}

/** Its archives' names vary, and one that is left behind would win. */
function archivesOf(name: string, version: number) {
  const names = [
    [`${name}.ufo`],
    [`${name}.ufo`, `0-${name}.ufo`],
    [`${name}-${version}.ccx`],
    [`z-${name}.ufo`],
  ][version % 4];
  return Promise.all(
    names.map(async (file) => ({
      name: file,
      source: memorySource(await archiveOf({ [`docs/${name}`]: String(version), [`docs/in/${file}`]: "" })),
    })),
  );
}

class Trial {
  disk = new MemoryDisk({});
  mods: Mods = {};
  readonly sets = new Map<string, Mods>();
  /** By step: the mods before it. They are forgotten once an earlier step is undone out of turn. */
  readonly before = new Map<number, Mods>();
  readonly installs = new Map<number, { name: string; version?: number }>();
  versions = 100;

  async winningVersions() {
    const { files } = mountGame(await openFolder(await this.disk.list(), WORK.job));
    const found = NAMES.map(async (name) => {
      const copies = files.find(`docs/${name}`)?.copies ?? [];
      return [
        ...new Set(
          await Promise.all(
            copies.map(async ({ file }) => Number(Buffer.from(await readFile(file, WORK)).toString())),
          ),
        ),
      ];
    });
    return Promise.all(found);
  }

  async plan(
    kind: (typeof KINDS)[number],
    name: string,
    pick: number,
    state: FolderState,
  ): Promise<Deed | undefined> {
    const { mods } = this;
    const [own, installed] = [mods[name], state.mods.find((mod) => mod.name === name)];
    const withOwn = (changed: Mods[string]) => ({ ...mods, [name]: changed });
    const noteInstall = () => this.installs.set(state.nextNumber, { name, version: own?.version });
    if (kind === "install") {
      const version = (this.versions += 1 + (pick % 3));
      const plan = await planInstall(
        state,
        [{ defaultName: name, archives: await archivesOf(name, version) }],
        WORK,
      );
      expect(plan.title.includes("updated")).toBe(own !== undefined);
      return { plan, after: withOwn({ version, isOn: true }), onDone: noteInstall };
    }
    if (kind === "save") {
      const plan = await planSaveSet(state, String(pick % 2), switchedOn(state, NO_WHAT_IFS), WORK);
      return { plan, after: mods, onDone: () => this.sets.set(String(pick % 2), mods) };
    }
    if (kind === "set") {
      const saved = this.sets.get(String(pick % 2));
      if (!saved) return undefined;
      const after = Object.fromEntries(
        NAMES.map((each) => [each, mods[each] && { ...mods[each], isOn: saved[each]?.isOn ?? false }]),
      );
      const warnsOf = NAMES.filter(
        (each) => saved[each]?.isOn && (mods[each]?.version ?? 0) < saved[each].version,
      );
      return { plan: planSwitchToSet(state, String(pick % 2)), after, warnsOf };
    }
    if (kind === "undo") {
      const { number = 0 } = lastUndoable(state) ?? {};
      const after = this.before.get(number);
      return (
        after && {
          plan: await planUndo(state, number, WORK),
          after,
          onDone: () => this.installs.delete(number),
        }
      );
    }
    if (kind === "undoInstall") return this.planUndoInstall(pick, state);
    if (!own || !installed) return undefined;
    if (kind === "switch")
      return { plan: planSwitchMod(state, name, !own.isOn), after: withOwn({ ...own, isOn: !own.isOn }) };
    if (kind === "remove") return { plan: await planRemove(state, name, WORK), after: withOwn(undefined) };
    if (kind === "rename") {
      const names = { [inputId(installed.files[0])]: `!${name}-${state.nextNumber}.ufo` };
      return { plan: planWhatIfs(state, { off: [], names }), after: mods };
    }
    const other = (await otherVersionsOf(installed, state, WORK)).at(pick % 2);
    if (!other) return undefined;
    const { files } = mountGame(
      await openFolder(
        other.archives.map(({ file, name: path }) => ({ ...file, path })),
        WORK.job,
      ),
    );
    const version = Number(
      Buffer.from(await readFile(files.require(`docs/${name}`).copies[0].file, WORK)).toString(),
    );
    return {
      plan: await planRestore(state, name, other.index, WORK),
      after: withOwn({ version, isOn: true }),
      onDone: noteInstall,
    };
  }

  /** Whether the mod is then on depends on the switches that go with the step, so the model takes that from the folder. */
  private async planUndoInstall(pick: number, state: FolderState): Promise<Deed | undefined> {
    const [number, { name = "", version } = {}] = [...this.installs].at(pick % this.installs.size) ?? [];
    const plan =
      number &&
      (await planUndo(state, number, WORK).catch((error: unknown) => {
        expect(error).toBeInstanceOf(HpiError);
      }));
    if (!plan) return undefined;
    const staying =
      state.mods.find((mod) => mod.name === name)?.files.filter((file) => !plan.isMoved(file)) ?? [];
    const isOn = [...plan.moves.map(({ to }) => to), ...staying.map(({ path }) => path)].some(
      (path) => !path.includes("/"),
    );
    const onDone = () => {
      this.before.clear();
      for (const each of plan.undoes ?? []) this.installs.delete(each);
    };
    return {
      plan,
      after: { ...this.mods, [name]: version === undefined ? undefined : { version, isOn } },
      onDone,
    };
  }

  /** Gives whether the step was made. */
  async carryOut(plan: Plan, killedAt: number | undefined) {
    let writes = 0;
    this.disk.beforeWrite = () => {
      if (writes++ >= (killedAt ?? Infinity)) throw new HpiError("write-failed", "killed");
    };
    await carryOut(plan, new DiskWriter(this.disk), WORK.job).catch((error: unknown) => {
      expect(String(error)).toContain("killed");
    });
    this.disk.beforeWrite = () => undefined;
    this.disk.owner += "x";
    await new DiskWriter(this.disk).recover();
    return this.disk.files.has(`_hpi-explorer/history/${plan.state.nextNumber}.json`);
  }

  /** A copy has other dates and stamps. */
  copy() {
    const list = MemoryDisk.prototype.list.bind(this.disk);
    const stamp = `copy ${this.versions++}`;
    this.disk.list = async () =>
      (await list()).map((file) => ({ ...file, date: file.date - 9, stamp: file.stamp + stamp }));
  }
}

test("after each deed the game has the versions that the model says, or the plan has warned", async () => {
  const deed = fc.tuple(
    fc.constantFrom(...KINDS),
    fc.constantFrom(...NAMES),
    fc.nat(11),
    fc.oneof({ arbitrary: fc.constant(undefined), weight: 4 }, fc.nat(12)),
  );
  const made = new Set<string>();
  await fc.assert(
    fc.asyncProperty(fc.array(deed, { maxLength: 40, size: "max" }), async (deeds) => {
      const trial = new Trial();
      for (const [kind, name, pick, killedAt] of deeds) {
        if (kind === "copy") trial.copy();
        const state = await readFolderState(await trial.disk.list(), WORK);
        const planned = kind === "copy" ? undefined : await trial.plan(kind, name, pick, state);
        const warnings = planned?.plan.warnings.join() ?? "";
        if (planned?.warnsOf)
          expect(NAMES.filter((each) => warnings.includes(each))).toEqual(planned.warnsOf);
        if (planned && !planned.plan.isEmpty && (await trial.carryOut(planned.plan, killedAt))) {
          trial.before.set(state.nextNumber, trial.mods);
          trial.mods = planned.after;
          planned.onDone?.();
          made.add(kind);
        }

        const wanted = NAMES.map((each) => trial.mods[each]);
        expect(await trial.winningVersions()).toEqual(wanted.map((mod) => (mod?.isOn ? [mod.version] : [])));
        const { mods } = await readFolderState(await trial.disk.list(), WORK);
        expect(mods.map((mod) => [mod.name, mod.isOn])).toEqual(
          NAMES.flatMap((each, index) => (wanted[index] ? [[each, wanted[index].isOn]] : [])),
        );
      }
    }),
    { numRuns: Number(process.env.HPI_MODEL_RUNS ?? 60), seed: 26 },
  );
  expect(made).toEqual(new Set(KINDS.filter((kind) => kind !== "copy")));
});
