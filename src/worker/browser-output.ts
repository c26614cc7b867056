// Large Blobs turn unreadable in silence, so large output goes to the origin private file system.
import { HpiError, messageOf } from "../bytes/error.ts";
import { MAX_IN_MEMORY_BYTES, memoryOutput, type Output } from "../engine/output.ts";
import { fileSource } from "./file-source.ts";
import { holdLock } from "./locks.ts";

const PREFIX = "scratch-";
/** Long enough for the browser to have saved a download. */
const KEEP_DOWNLOAD_MS = 10 * 60 * 1000;

/** With storage full, output up to this size goes to memory after all. It covers the largest draft. */
const MAX_FALLBACK_BYTES = 320 * 1024 * 1024;

/** Workers alone have this, so the DOM's types lack it. */
interface AccessHandle {
  write(bytes: Uint8Array, options: { at: number }): number;
  close(): void;
}

const folderName = `${PREFIX}${Date.now()}-${Math.random().toString(36).slice(2)}`;
let filesMade = 0;

/** This worker's own folder, or nothing where the browser gives no storage. */
const scratchFolder: Promise<FileSystemDirectoryHandle | undefined> = (async () => {
  const root = await navigator.storage.getDirectory();
  await holdLock(folderName);
  for await (const name of root.keys()) {
    if (!name.startsWith(PREFIX)) continue;
    // A folder whose lock is free was left by a page that has closed.
    await navigator.locks.request(
      name,
      { ifAvailable: true },
      (lock) => lock && root.removeEntry(name, { recursive: true }).catch(() => undefined),
    );
  }
  return root.getDirectoryHandle(folderName, { create: true });
})().catch(() => undefined);

function storageFailure(error: unknown): HpiError {
  const isFull = (error as Error).name === "QuotaExceededError";
  const cause = isFull ? "the browser's storage is full; a private window has less of it" : messageOf(error);
  return new HpiError("write-failed", `the result could not be written: ${cause}`);
}

export async function createOutput(expectedSize: number): Promise<Output> {
  const folder = expectedSize > MAX_IN_MEMORY_BYTES ? await scratchFolder : undefined;
  if (!folder) return memoryOutput(expectedSize);
  const fitsInMemory = expectedSize <= MAX_FALLBACK_BYTES;
  try {
    const output = await scratchOutput(folder, String(++filesMade));
    return fitsInMemory ? withFallback(output, expectedSize) : output;
  } catch (error) {
    if (fitsInMemory) return memoryOutput(expectedSize);
    throw storageFailure(error);
  }
}

/** Moves to memory, with all that it has so far, at the first write that fails. */
function withFallback(scratch: Output, expectedSize: number): Output {
  let output = scratch;
  async function moveToMemory(): Promise<void> {
    const memory = await memoryOutput(expectedSize);
    const written = await scratch.finish();
    for (let done = 0; done < written.size; done += MAX_IN_MEMORY_BYTES)
      await memory.write(done, await written.read(done, Math.min(MAX_IN_MEMORY_BYTES, written.size - done)));
    await scratch.discard();
    output = memory;
  }
  let moved: Promise<void> | undefined;
  return {
    write: (offset, bytes) =>
      output.write(offset, bytes).catch(async () => {
        await (moved ??= moveToMemory());
        await output.write(offset, bytes);
      }),
    finish: () => output.finish(),
    discard: () => output.discard(),
    toBlob: () => output.toBlob(),
  };
}

async function scratchOutput(folder: FileSystemDirectoryHandle, name: string): Promise<Output> {
  const handle = await folder.getFileHandle(name, { create: true });
  const access = await (
    handle as unknown as { createSyncAccessHandle(): Promise<AccessHandle> }
  ).createSyncAccessHandle();
  async function discard(): Promise<void> {
    access.close();
    await folder.removeEntry(name).catch(() => undefined);
  }
  return {
    write(offset, bytes) {
      try {
        if (access.write(bytes, { at: offset }) !== bytes.length)
          throw new DOMException("", "QuotaExceededError");
        return Promise.resolve();
      } catch (error) {
        return Promise.reject(storageFailure(error));
      }
    },
    async finish() {
      access.close();
      return fileSource(await handle.getFile());
    },
    discard,
    toBlob() {
      setTimeout(() => void discard(), KEEP_DOWNLOAD_MS);
      return handle.getFile();
    },
  };
}
