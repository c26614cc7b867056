import * as fs from "node:fs";
import { join } from "node:path";
import { HpiError } from "../bytes/error.ts";
import { folderOf } from "../bytes/paths.ts";
import { caselessSpelling } from "./caseless-finder.ts";
import { ensureFolder, moveInto } from "./disk-paths.ts";
import { writeAll } from "./file-sink.ts";
import { writeFailure } from "./system-errors.ts";
import { removeStaleTemporaries, temporaryBeside } from "./temporary-files.ts";
import { judgeExisting, SOURCE_REFUSAL } from "./write-rule.ts";

/** A file that is being written. Until `finish`, nothing has its name, and whatever it replaces is untouched. */
export interface OpenFile {
  append(bytes: Uint8Array): void;
  /** `date` is in Unix seconds. */
  finish(date?: number): void;
  abandon(): void;
}

/** A folder that is written into by safe relative paths, and never through a link inside it. */
export class TargetFolder {
  /** By path with its closing slash: whether we made it, and so know that it held nothing. */
  private readonly folders = new Map([["", false]]);

  private readonly spelling = caselessSpelling();

  /** `sources` has the real paths of files that are being read, which are never replaced. */
  constructor(
    private readonly root: string,
    private readonly sources: ReadonlySet<string>,
  ) {
    try {
      ensureFolder(root);
      removeStaleTemporaries(root);
    } catch (error) {
      throw writeFailure(error, root);
    }
  }

  /** The game takes UNITS/A.FBI and units/a.fbi for one file, so no twin is written beside an older one. */
  spelledAsOnDisk(path: string): string {
    return path
      .split("/")
      .reduce((done, name) => (done && `${done}/`) + this.spelling(join(this.root, done), name), "");
  }

  /** `folder` ends in a slash. Gives whether it is new. */
  makeFolder(folder: string): boolean {
    let isNew = this.folders.get(folder);
    if (isNew !== undefined) return isNew;
    const path = folder.slice(0, -1);
    const found = this.lookAt(path);
    if (found && !found.isDirectory()) {
      const what = found.isSymbolicLink() ? "a link, which is never followed" : "a file, not a folder";
      throw new HpiError("write-failed", `${join(this.root, path)} is ${what}`);
    }
    if (found) removeStaleTemporaries(join(this.root, path));
    else fs.mkdirSync(join(this.root, path));
    this.folders.set(folder, (isNew = !found));
    return isNew;
  }

  /** Gives nothing where the path is taken and may not be replaced. */
  open(path: string, force?: boolean): OpenFile | undefined {
    const found = this.lookAt(path);
    const place = join(this.root, path);
    if (found?.isDirectory()) throw new HpiError("write-failed", `${place} is a folder`);
    const verdict = found && judgeExisting(place, force, this.sources);
    if (verdict === "source") throw new HpiError("write-failed", SOURCE_REFUSAL);
    if (verdict === "taken") return undefined;

    // A rename replaces a link itself, where a write would reach whatever it leads to.
    const written = temporaryBeside(place);
    const descriptor = fs.openSync(written, "wx");
    let [size, isOpen] = [0, true];
    function close(): void {
      if (!isOpen) return;
      isOpen = false;
      fs.closeSync(descriptor);
    }
    return {
      append(bytes) {
        writeAll(descriptor, bytes, size);
        size += bytes.length;
      },
      finish(date) {
        if (date) fs.futimesSync(descriptor, date, date);
        close();
        moveInto(written, place);
      },
      abandon() {
        close();
        fs.rmSync(written, { force: true });
      },
    };
  }

  private lookAt(path: string): fs.Stats | undefined {
    if (this.makeFolder(folderOf(path))) return undefined;
    return fs.lstatSync(join(this.root, path), { throwIfNoEntry: false });
  }
}
