// Writes to a folder through its handle.
import { HpiError, messageOf } from "../bytes/error.ts";
import { baseName } from "../bytes/paths.ts";
import type { Bytes } from "../bytes/source.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { isOwnPath } from "../layering/own-folder.ts";
import { DiskWriter, type FolderWriter } from "../manager/folder-writer.ts";
import { fileSource } from "./file-source.ts";

/** Every tab takes this lock to write, so whoever has it knows that no other is at work. */
const LOCK = "hpi-explorer-folders";

const USE_SERVE = 'run "hpi-explorer serve FOLDER --write" instead';
const IN_USE = "the game or another program may have it open; close that and try again";
const CAUSES: Partial<Record<string, string>> = {
  NoModificationAllowedError: IN_USE,
  InvalidStateError: IN_USE,
  QuotaExceededError: "the disk is full",
  NotAllowedError: `the browser does not allow it; ${USE_SERVE}`,
  TypeError: `the browser refuses this name; ${USE_SERVE}`,
};

/** Only Chromium has this, so the DOM's types lack it. */
interface MovableHandle extends FileSystemFileHandle {
  move(folder: FileSystemDirectoryHandle, name: string): Promise<void>;
}

async function attempt<T>(path: string, deed: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof HpiError) throw error;
    throw new HpiError(
      "write-failed",
      `it could not be ${deed}: ${CAUSES[(error as Error).name] ?? messageOf(error)}`,
      { path },
    );
  }
}

export function handleWriter(
  root: FileSystemDirectoryHandle,
  list: (isWanted: (folder: string) => boolean) => Promise<InputFile[]>,
): FolderWriter {
  async function parentOf(path: string, create = false): Promise<FileSystemDirectoryHandle> {
    let folder = root;
    for (const name of path.split("/").slice(0, -1))
      folder = await folder.getDirectoryHandle(name, { create });
    return folder;
  }
  const fileAt = async (path: string, create = false): Promise<MovableHandle> =>
    (await (await parentOf(path, create)).getFileHandle(baseName(path), { create })) as MovableHandle;

  const exists = (path: string): Promise<boolean> =>
    attempt(path, "written", () =>
      fileAt(path).then(
        () => true,
        (error: unknown) => {
          if (!["NotFoundError", "TypeMismatchError"].includes((error as Error).name)) throw error;
          return (error as Error).name === "TypeMismatchError";
        },
      ),
    );
  async function requireFree(path: string): Promise<void> {
    if (await exists(path)) throw new HpiError("write-failed", "something else is in its place", { path });
  }
  const remove = (path: string): Promise<void> =>
    attempt(path, "removed", async () => {
      if (await exists(path)) await (await parentOf(path)).removeEntry(baseName(path));
    });

  return new DiskWriter({
    list: () => list(isOwnPath),
    exists,
    remove,
    create: (path, fill) =>
      attempt(path, "written", async () => {
        await requireFree(path);
        const handle = await fileAt(path, true);
        const stream = await handle.createWritable();
        await fill({
          write: (position, data) => stream.write({ type: "write", position, data: data as Bytes }),
          finish: () => stream.close().then(async () => fileSource(await handle.getFile())),
          discard: () =>
            stream
              .abort()
              .catch(() => undefined)
              .then(() => remove(path)),
        });
      }),
    move: (from, to) =>
      attempt(from, "moved", async () => {
        await requireFree(to);
        await (await fileAt(from)).move(await parentOf(to, true), baseName(to));
      }),
    owner: "browser",
    isRunning: () => undefined,
    inTurn: async (work) => await navigator.locks.request(LOCK, work),
  });
}
