import * as fs from "node:fs";
import { dirname } from "node:path";
import { promisify } from "node:util";
import type { Bytes, ByteSink } from "../bytes/source.ts";
import { ensureFolder, moveInto, realPath } from "./disk-paths.ts";
import { FileSource } from "./file-source.ts";
import { writeFailure } from "./system-errors.ts";
import { removeStaleTemporaries, temporaryBeside } from "./temporary-files.ts";

export function writeAll(descriptor: number, bytes: Uint8Array, position: number): void {
  for (let done = 0; done < bytes.length;)
    done += fs.writeSync(descriptor, bytes, done, bytes.length - done, position + done);
}

/**
 * Has `write` fill a temporary file, which takes the target's place only once it is whole and on the disk.
 * A target that the user named comes from `allowedFile`.
 */
export async function replaceFile<T>(target: string, write: (sink: ByteSink) => Promise<T>): Promise<T> {
  let [temporary, descriptor]: [string?, number?] = [];
  try {
    ensureFolder(dirname(target));
    const old = fs.statSync(target, { throwIfNoEntry: false });
    const place = old ? realPath(target) : target;
    removeStaleTemporaries(dirname(place));
    const path = temporaryBeside(place);
    const open = (descriptor = fs.openSync(path, "wx", old?.mode));
    temporary = path;

    let flushed = Promise.resolve();
    const result = await write({
      write(offset, bytes) {
        writeAll(open, bytes, offset);
        return Promise.resolve();
      },
      finish() {
        // The disk catches up while the result is read back.
        flushed = promisify(fs.fsync)(open);
        flushed.catch(() => undefined);
        return Promise.resolve(new FileSource(path, fs.fstatSync(open)));
      },
      discard: () => flushed.catch(() => undefined),
    });
    await flushed;
    descriptor = undefined;
    fs.closeSync(open);
    moveInto(path, place);
    return result;
  } catch (error) {
    if (descriptor !== undefined) fs.closeSync(descriptor);
    if (temporary) fs.rmSync(temporary, { force: true });
    throw writeFailure(error, target);
  }
}

export function replaceWithBytes(target: string, bytes: Bytes): Promise<void> {
  return replaceFile(target, async (sink) => {
    await sink.write(0, bytes);
    await sink.finish();
  });
}
