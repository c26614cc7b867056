// Makes a step's moves so that, wherever it is stopped, the listing alone says how to go on:
//   1. The step is written as a .plan file.
//   2. Each file moves to a place of its own in moving/.
//   3. The .plan file is renamed into the history. Before this a step is rolled back, and after it, finished.
//   4. Each file moves to its new place.
import { asBadInput, HpiError, ignoringBadInput } from "../bytes/error.ts";
import { baseName } from "../bytes/paths.ts";
import { memorySource, type ByteSink, type ByteSource } from "../bytes/source.ts";
import { unixNow } from "../bytes/unix-time.ts";
import { forEachBlock, writeChecked } from "../export/checked-writer.ts";
import { SILENT_JOB, type Job } from "../jobs/job.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { isInterrupted, MOVING_FOLDER } from "../layering/own-folder.ts";
import {
  HISTORY_FOLDER,
  isMovablePath,
  isTopArchive,
  keptPath,
  nameOfParked,
  NEW_FOLDER,
  offPath,
  ownedPath,
  ownerOf,
  parkingPath,
} from "./folder-paths.ts";
import { basisOf, nextNumberOf, stepPath } from "./folder-state.ts";
import type { Plan } from "./plan.ts";
import { readStep, writeRecord, type NewStep, type Step } from "./stored-formats.ts";

/** A game folder on some kind of disk. Each call fails with an `HpiError`, and none replaces a file. */
export interface FolderDisk {
  /** At least the files at the top, and all of our own subfolder. */
  list(): Promise<InputFile[]>;
  exists(path: string): Promise<boolean>;
  create(path: string, fill: (sink: ByteSink) => Promise<unknown>): Promise<void>;
  move(from: string, to: string): Promise<void>;
  /** Only ever asked for a plan that came to nothing, and for its files in new/. */
  remove(path: string): Promise<void>;
  /** Names this program in the journal, in letters and digits. */
  owner: string;
  /** Whether another owner may still be at work. Undefined where that cannot be told. */
  isRunning(owner: string): boolean | undefined;
  /** The name of the game's program, if that is known to be running. */
  runningGame?(): Promise<string | undefined>;
  /** Lets one such call run at a time. */
  inTurn<T>(work: () => Promise<T>): Promise<T>;
}

export interface FolderWriter {
  /** Writes a file of new/, and reads it back. */
  store(path: string, source: ByteSource, job: Job): Promise<void>;
  /** Fails as "source-changed" unless the folder still has this basis. */
  run(step: NewStep, basis: string): Promise<void>;
  /** Finishes or rolls back what was interrupted. */
  recover(): Promise<Recovery>;
}

export interface Recovery {
  /** A sentence for each thing that was done. */
  said: string[];
  /** The steps that had been interrupted. */
  steps: (Pick<Step, "kind" | "title" | "undoes"> & { isFinished: boolean })[];
}

/** No step takes this long: one for an owner that may be running, and one for an owner that seems to be. */
const [MAX_UNKNOWN_SECONDS, MAX_RUNNING_SECONDS] = [30, 600];
const STALE_NEW_FILE_SECONDS = 3600;

export function folderChanged(): HpiError {
  return new HpiError(
    "source-changed",
    "The folder has changed since the plan was made, so nothing was moved.",
  );
}

function busy(): HpiError {
  return new HpiError("write-failed", "Another HPI Explorer is changing this folder. Try again in a moment.");
}

export async function carryOut(plan: Plan, writer: FolderWriter, job: Job): Promise<void> {
  for (const { path, source } of plan.newFiles) await writer.store(path, source, job);
  await writer.run(plan.step, plan.state.basis);
}

function isPlanPath(path: string): boolean {
  return path.startsWith(HISTORY_FOLDER) && path.endsWith(".plan");
}

function needsRecovery(listing: readonly InputFile[]): boolean {
  return isInterrupted(listing) || listing.some(({ path }) => isPlanPath(path));
}

function readInterruptedStep(file: InputFile): Promise<Step> {
  return readStep(
    file,
    `It records an unfinished change, whose archives lie in ${MOVING_FOLDER}. Delete the damaged file and try again: they are then listed as switched off.`,
  );
}

function requireNewPath(path: string): void {
  if (!path.startsWith(NEW_FOLDER) || !isMovablePath(path))
    throw new HpiError("bad-name", `only files of ${NEW_FOLDER} can be written`, { path });
}

export class DiskWriter implements FolderWriter {
  constructor(private readonly disk: FolderDisk) {}

  async store(path: string, source: ByteSource, job: Job): Promise<void> {
    await this.create(path, (sink) => copyInto(sink, source, job));
  }

  async create(path: string, fill: (sink: ByteSink) => Promise<unknown>): Promise<void> {
    requireNewPath(path);
    await this.disk.create(ownedPath(path, this.disk.owner), fill);
  }

  recover(): Promise<Recovery> {
    return this.disk.inTurn(() => this.recoverNow());
  }

  run(newStep: NewStep, basis: string): Promise<void> {
    const { disk } = this;
    return disk.inTurn(async () => {
      await this.recoverNow();
      const step = this.stepOf(newStep, await disk.list());
      const planPath = `${HISTORY_FOLDER}${step.number}-${disk.owner}.plan`;
      try {
        await this.requireGameClosed(step);
        await disk.create(planPath, (sink) => copyInto(sink, memorySource(writeRecord(step)), SILENT_JOB));
        // Whoever starts from now on sees our plan, and we see the plan of whoever started before.
        const listing = await disk.list();
        if (needsRecovery(listing.filter(({ path }) => path !== planPath))) throw busy();
        if (basisOf(listing) !== basis || nextNumberOf(listing) !== step.number) throw folderChanged();
        for (const [index, { from }] of step.moves.entries())
          await disk.move(from, parkingPath(step, index, from));
        for (const { to } of step.moves)
          if (await disk.exists(to))
            throw new HpiError("write-failed", "something else is in its place", { path: to });
        await disk.move(planPath, stepPath(step.number));
      } catch (error) {
        await this.rollBack(step, planPath).catch(() => {
          throw unfinished(error, "rolled back");
        });
        throw error;
      }
      await this.unpark(step, "to").catch((error: unknown) => {
        throw unfinished(error, "finished");
      });
    });
  }

  /** A file keeps its stamp as it moves, so the record of a new one can have that. */
  private stepOf(step: NewStep, listing: InputFile[]): Step {
    const { owner } = this.disk;
    const moves = step.moves.map((move) => ({ ...move, from: ownedPath(move.from, owner) }));
    const stamps = new Map(listing.map(({ path, stamp }) => [path, stamp]));
    const stampsAt = new Map(moves.map(({ from, to }) => [to, stamps.get(from)]));
    const installed = step.installed?.map((version) => ({
      ...version,
      files: version.files.map((file) => ({ ...file, stamp: stampsAt.get(file.name) ?? file.stamp })),
    }));
    return { ...step, moves, installed, number: nextNumberOf(listing), date: unixNow(), owner };
  }

  /** The game opens an archive again whenever it needs it, and goes by the directory that it read at launch. */
  private async requireGameClosed({ moves }: Step): Promise<void> {
    const game =
      moves.some(({ from, to }) => isTopArchive(from) || isTopArchive(to)) &&
      (await this.disk.runningGame?.());
    if (game)
      throw new HpiError(
        "write-failed",
        `${game} is running, and would read garbage from an archive that changes. Close the game and try again.`,
      );
  }

  private requireEnded(owner: string, date: number): void {
    const isRunning = owner !== this.disk.owner && this.disk.isRunning(owner);
    const limit = isRunning === undefined ? MAX_UNKNOWN_SECONDS : isRunning ? MAX_RUNNING_SECONDS : 0;
    if (Math.abs(unixNow() - date) < limit) throw busy();
  }

  /** Another program may be at work while the folder is listed. So a listing counts only once its owners have ended. */
  private async settledListing(): Promise<InputFile[]> {
    const unfinishedIn = (listing: InputFile[]): InputFile[] =>
      listing.filter(({ path }) => isPlanPath(path) || path.startsWith(MOVING_FOLDER));
    const listing = await this.disk.list();
    const before = new Set(unfinishedIn(listing).map(({ path }) => path));
    if (before.size === 0) return listing;
    for (const { path, date = 0 } of listing.filter((file) => isPlanPath(file.path)))
      this.requireEnded(baseName(path).split(/[-.]/)[1], date);
    const numbers = new Set(
      listing.flatMap(({ path }) => (path.startsWith(MOVING_FOLDER) ? parseInt(baseName(path)) : [])),
    );
    for (const file of listing.filter(({ path }) =>
      [...numbers].some((number) => path === stepPath(number)),
    )) {
      const { owner, date } = await readInterruptedStep(file);
      this.requireEnded(owner, date);
    }
    const again = await this.disk.list();
    if (
      unfinishedIn(again).some(({ path }) => !before.has(path)) ||
      nextNumberOf(again) !== nextNumberOf(listing)
    )
      throw busy();
    return again;
  }

  private async recoverNow(): Promise<Recovery> {
    const { disk } = this;
    const listing = await this.settledListing();
    const parked = listing.filter(({ path }) => path.startsWith(MOVING_FOLDER));
    const numbers = new Set(parked.map(({ path }) => parseInt(baseName(path))));
    const { said, steps }: Recovery = { said: [], steps: [] };
    const tell = ({ kind, title, undoes }: Step, isFinished: boolean, more: string[]): void => {
      steps.push({ kind, title, undoes, isFinished });
      said.push(
        `"${title}" was interrupted, and has been ${isFinished ? "finished" : "rolled back"}.`,
        ...more,
      );
    };

    for (const file of listing.filter(({ path }) => isPlanPath(path))) {
      // A plan that was cut short as it was written has moved nothing.
      const step = await (numbers.has(parseInt(baseName(file.path)))
        ? readInterruptedStep(file)
        : ignoringBadInput(() => readStep(file)));
      if (step) tell(step, false, await this.rollBack(step, file.path));
      else await disk.remove(file.path);
    }
    for (const file of listing.filter(({ path }) =>
      [...numbers].some((number) => path === stepPath(number)),
    )) {
      const step = await readInterruptedStep(file);
      if (
        (
          await Promise.all(step.moves.map(({ from }, index) => disk.exists(parkingPath(step, index, from))))
        ).includes(true)
      )
        tell(step, true, await this.unpark(step, "to"));
    }
    const stateOfOwner = (path: string): boolean | undefined => {
      const owner = ownerOf(path);
      return owner === undefined || owner === disk.owner ? undefined : disk.isRunning(owner);
    };
    for (const { path } of parked) {
      if (!(await disk.exists(path))) continue;
      if (stateOfOwner(path)) throw busy();
      said.push(await this.putAway(path));
    }
    for (const { path, date = 0 } of listing.filter((file) => file.path.startsWith(NEW_FOLDER)))
      if (stateOfOwner(path) === false || unixNow() - date > STALE_NEW_FILE_SECONDS) await disk.remove(path);
    return { said, steps };
  }

  private async rollBack(step: Step, planPath: string): Promise<string[]> {
    const said = await this.unpark(step, "from");
    for (const { from } of step.moves) if (from.startsWith(NEW_FOLDER)) await this.disk.remove(from);
    await this.disk.remove(planPath);
    return said;
  }

  private async unpark(step: Step, end: "from" | "to"): Promise<string[]> {
    const said: string[] = [];
    for (const [index, move] of step.moves.entries()) {
      const parked = parkingPath(step, index, move.from);
      if (!(await this.disk.exists(parked))) continue;
      if (await this.disk.exists(move[end]))
        said.push(await this.keep(parked, `Another ${move[end]} has been put in its place`));
      else await this.disk.move(parked, move[end]);
    }
    return said;
  }

  /** For a parked file whose step is lost. An archive is switched off, so that the user can bring it back. */
  private async putAway(parked: string): Promise<string> {
    const name = nameOfParked(parked);
    const cause = "It was being moved, but the history has no record of that step";
    if (!isTopArchive(name) || !isMovablePath(name)) return this.keep(parked, cause);
    let attempt = 1;
    while (await this.disk.exists(offPath(name, attempt))) attempt++;
    await this.disk.move(parked, offPath(name, attempt));
    return `${name} is now switched off. ${cause}.`;
  }

  private async keep(parked: string, cause: string): Promise<string> {
    const kept = keptPath(unixNow(), 0, parked);
    await this.disk.move(parked, kept);
    return `A file is kept as ${kept}. ${cause}.`;
  }
}

function copyInto(sink: ByteSink, source: ByteSource, job: Job): Promise<unknown> {
  return writeChecked(sink, job, (append) => forEachBlock(source, job, "Copying", append));
}

function unfinished(error: unknown, outcome: string): HpiError {
  const { code, reason, path } = asBadInput(error);
  return new HpiError(
    code,
    `${reason.replace(/\.$/, "")}. Nothing is lost: the change will be ${outcome} when the folder is next opened for writing.`,
    { path },
  );
}
