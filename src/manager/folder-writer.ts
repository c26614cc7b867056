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
  KEPT_FOLDER,
  nameOfParked,
  NEW_FOLDER,
  offPath,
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
  /** Lets one such call run at a time. */
  inTurn<T>(work: () => Promise<T>): Promise<T>;
}

export interface FolderWriter {
  /** Writes a file of new/, and reads it back. */
  store(path: string, source: ByteSource, job: Job): Promise<void>;
  /** Fails as "source-changed" unless the folder still has this basis. */
  run(step: NewStep, basis: string): Promise<void>;
  /** Finishes or rolls back what was interrupted. Gives a sentence for each thing that it did. */
  recover(): Promise<string[]>;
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

/** Whether a step has begun that recovery would roll back. */
export function hasOpenPlan(listing: readonly InputFile[]): boolean {
  return listing.some(({ path }) => isPlanPath(path));
}

function needsRecovery(listing: readonly InputFile[]): boolean {
  return isInterrupted(listing) || hasOpenPlan(listing);
}

function readInterruptedStep(file: InputFile): Promise<Step> {
  return readStep(
    file,
    `It records an unfinished change, whose archives lie in ${MOVING_FOLDER}. Delete the damaged file and try again: they are then listed as switched off.`,
  );
}

export function requireNewPath(path: string): void {
  if (!path.startsWith(NEW_FOLDER) || !isMovablePath(path))
    throw new HpiError("bad-name", `only files of ${NEW_FOLDER} can be written`, { path });
}

export class DiskWriter implements FolderWriter {
  constructor(private readonly disk: FolderDisk) {}

  async store(path: string, source: ByteSource, job: Job): Promise<void> {
    requireNewPath(path);
    await this.write(path, source, job);
  }

  recover(): Promise<string[]> {
    return this.disk.inTurn(() => this.recoverNow());
  }

  run(newStep: NewStep, basis: string): Promise<void> {
    const { disk } = this;
    return disk.inTurn(async () => {
      await this.recoverNow();
      const step: Step = {
        ...newStep,
        number: nextNumberOf(await disk.list()),
        date: unixNow(),
        owner: disk.owner,
      };
      const planPath = `${HISTORY_FOLDER}${step.number}-${disk.owner}.plan`;
      try {
        await this.write(planPath, memorySource(writeRecord(step)), SILENT_JOB);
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

  private write(path: string, source: ByteSource, job: Job): Promise<void> {
    return this.disk.create(path, (sink) =>
      writeChecked(sink, job, (append) => forEachBlock(source, job, "Copying", append)),
    );
  }

  private requireEnded(owner: string, date: number): void {
    const isRunning = owner !== this.disk.owner && this.disk.isRunning(owner);
    const limit = isRunning === undefined ? MAX_UNKNOWN_SECONDS : isRunning ? MAX_RUNNING_SECONDS : 0;
    if (Math.abs(unixNow() - date) < limit) throw busy();
  }

  private async recoverNow(): Promise<string[]> {
    const listing = await this.disk.list();
    const parked = listing.filter(({ path }) => path.startsWith(MOVING_FOLDER));
    const numbers = new Set(parked.map(({ path }) => parseInt(baseName(path))));
    const said: string[] = [];
    for (const file of listing.filter(({ path }) => isPlanPath(path))) {
      const [number, owner] = baseName(file.path).split(/[-.]/);
      this.requireEnded(owner, file.date ?? 0);
      // A plan that was cut short as it was written has moved nothing.
      const step = await (numbers.has(Number(number))
        ? readInterruptedStep(file)
        : ignoringBadInput(() => readStep(file)));
      if (step)
        said.push(
          `"${step.title}" was interrupted, and has been rolled back.`,
          ...(await this.rollBack(step, file.path)),
        );
      else await this.disk.remove(file.path);
    }
    for (const file of listing.filter(({ path }) =>
      [...numbers].some((number) => path === stepPath(number)),
    )) {
      const step = await readInterruptedStep(file);
      this.requireEnded(step.owner, step.date);
      said.push(
        `"${step.title}" was interrupted, and has been finished.`,
        ...(await this.unpark(step, "to")),
      );
    }
    for (const { path, date = 0 } of parked.length > 0 ? await this.disk.list() : listing) {
      if (path.startsWith(MOVING_FOLDER)) said.push(await this.putAway(path));
      else if (path.startsWith(NEW_FOLDER) && unixNow() - date > STALE_NEW_FILE_SECONDS)
        await this.disk.remove(path);
    }
    return said;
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
    const kept = `${KEPT_FOLDER}${unixNow()}-${baseName(parked)}`;
    await this.disk.move(parked, kept);
    return `A file is kept as ${kept}. ${cause}.`;
  }
}

function unfinished(error: unknown, outcome: string): HpiError {
  const { code, reason, path } = asBadInput(error);
  return new HpiError(
    code,
    `${reason.replace(/\.$/, "")}. Nothing is lost: the change will be ${outcome} when the folder is next opened for writing.`,
    { path },
  );
}
