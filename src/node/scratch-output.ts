import { closeSync, fstatSync, openSync, readSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { boundedSource, type ByteSource } from "../bytes/source.ts";
import { MAX_IN_MEMORY_BYTES, memoryOutput, type Output } from "../engine/output.ts";
import { writeAll } from "./file-sink.ts";
import { writeFailure } from "./system-errors.ts";
import { temporaryBeside } from "./temporary-files.ts";
/** Large output goes into a file with no name, which the system clears away however the process ends. */
export function scratchOutput(expectedSize: number): Promise<Output> {
  if (expectedSize <= MAX_IN_MEMORY_BYTES) return memoryOutput(expectedSize);
  const path = temporaryBeside(join(tmpdir(), "scratch"));
  function writing<T>(step: () => T): Promise<T> {
    try {
      return Promise.resolve(step());
    } catch (error) {
      return Promise.reject(writeFailure(error, tmpdir()));
    }
  }
  return writing(() => {
    const descriptor = openSync(path, "wx+", 0o600);
    rmSync(path);
    const contents = (): ByteSource =>
      boundedSource(fstatSync(descriptor).size, (offset, length) => {
        const bytes = new Uint8Array(length);
        for (let done = 0; done < length;)
          done += readSync(descriptor, bytes, done, Math.min(length - done, 2 ** 30), offset + done);
        return Promise.resolve(bytes);
      });
    return {
      write: (offset, bytes) => writing(() => writeAll(descriptor, bytes, offset)),
      finish: () => Promise.resolve(contents()),
      discard: () => writing(() => closeSync(descriptor)),
      toBlob: async () => new Blob([await contents().read(0, contents().size)]),
    };
  });
}
