// A browser names a file far sooner than it opens it. So the loose files of a large drop are mounted by their paths,
// and a lazy file throws `NotOpenError` when it is asked for anything else. `openingAsNeeded` catches that, opens the
// file and starts the work again. Work must be able to fail at any read anyway, so it need not know of this.
import { sumOf } from "../collections/collections.ts";
import type { GameFile } from "../formats/hapi/archive.ts";
import type { Job } from "../jobs/job.ts";
import type { InputFile } from "./open-sources.ts";

/** A preview needs a file or two. Work that needs more than this gets all the rest at once. */
const MAX_OPENED_SINGLY = 3;

export interface Opener {
  /** Undefined until it is open. */
  opened(): InputFile | undefined;
  open(): Promise<void>;
  /** Opens every file that was dropped with it. */
  openAll(job: Job): Promise<void>;
}

interface LazyFile extends InputFile {
  readonly opener: Opener;
}

/** Not an `HpiError`, so that nothing takes it for bad input. */
class NotOpenError extends Error {
  constructor(readonly file: LazyFile) {
    super(`${file.path} is not open yet`);
  }
}

/** Enumerable, so that a spread of the file throws too, and never copies it without its size. */
const LAZY_FIELDS = Object.fromEntries(
  (["size", "date", "stamp", "source"] as const).map((field) => {
    function get(this: LazyFile): unknown {
      const opened = this.opener.opened();
      if (!opened) throw new NotOpenError(this);
      return opened[field];
    }
    return [field, { get, enumerable: true }];
  }),
);

export function lazyFile(path: string, opener: Opener): InputFile {
  return Object.defineProperties({ path, opener }, LAZY_FIELDS) as LazyFile;
}

function isUnopened(file: object): file is LazyFile {
  return "opener" in file && !(file as LazyFile).opener.opened();
}

/** `{ ...file, path }`, without opening a lazy file. */
export function withPath<F extends { path: string }>(file: F, path: string): F {
  return isUnopened(file) ? (lazyFile(path, file.opener) as InputFile & F) : { ...file, path };
}

/** For what is shown early. Undefined while the file is not open. */
export function knownSizeOf(file: GameFile): number | undefined {
  return isUnopened(file) ? undefined : file.size;
}

/** Undefined until all are open. */
export function knownTotalOf(files: readonly GameFile[]): number | undefined {
  return files.some(isUnopened) ? undefined : sumOf(files, ({ size }) => size);
}

export async function openingAsNeeded<T>(run: () => T | Promise<T>, job: Job): Promise<T> {
  for (let tries = 0; ; tries++) {
    try {
      return await run();
    } catch (error) {
      if (!(error instanceof NotOpenError)) throw error;
      const { opener } = error.file;
      await (tries < MAX_OPENED_SINGLY ? opener.open() : opener.openAll(job));
      await job.pause();
    }
  }
}
