import fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { HpiError } from "../bytes/error.ts";
import { isOwnPath } from "../layering/own-folder.ts";
import { HISTORY_FOLDER, isPlainPath, isTopArchive, NEW_FOLDER } from "../manager/folder-paths.ts";
import { DiskWriter, type FolderDisk } from "../manager/folder-writer.ts";
import { ensureFolder, realPath } from "./disk-paths.ts";
import { replaceFile } from "./file-sink.ts";
import { isInside, listFolder, type ListingOptions } from "./list-folder.ts";
import { runningGame } from "./running-game.ts";
import { causeOf, systemCodeOf } from "./system-errors.ts";
import { isRunning, removeStaleTemporaries } from "./temporary-files.ts";

const IN_USE = "the game or another program may have it open; close that and try again";

/** A game folder, for writing. It must be listed as its plans' listings were, so `links` is as for those. */
export function folderDisk(
  folder: string,
  links: Pick<ListingOptions, "confined" | "followLinks"> = {},
): FolderDisk {
  const root = realPath(folder);
  let lastTurn: Promise<unknown> = Promise.resolve();

  const lstat = (place: string): fs.Stats | undefined => {
    try {
      return fs.lstatSync(place, { throwIfNoEntry: false });
    } catch (error) {
      if (systemCodeOf(error) === "ENAMETOOLONG") return undefined;
      throw error;
    }
  };

  /** No link is followed on the way, so nothing is written outside the folder. */
  function placeOf(path: string): string {
    if (!isPlainPath(path) || !(isTopArchive(path) || isOwnPath(path)))
      throw new HpiError("bad-name", "only archives at the top of the folder are written", { path });
    let place = root;
    for (const name of path.split("/")) {
      if (place !== root && lstat(place)?.isDirectory() === false)
        throw new HpiError("write-failed", "it is a link or a file, where a folder is needed", {
          path: place,
        });
      // Listings have accents composed, and a disk may not.
      place = [name, name.normalize("NFD")].map((each) => join(place, each)).find(lstat) ?? join(place, name);
    }
    return place;
  }

  function freePlaceOf(path: string): string {
    const place = placeOf(path);
    if (lstat(place)) throw new HpiError("write-failed", "something else is in its place", { path });
    ensureFolder(dirname(place));
    return place;
  }

  /** A link to the outside is listed only at the top, so once moved it could not be moved back. */
  function movablePlaceOf(path: string): string {
    const place = placeOf(path);
    if (links.followLinks && isTopArchive(path) && !isInside(root, realPath(place)))
      throw new HpiError("write-failed", "it is a link that leads out of the folder, and is only read", {
        path,
      });
    return place;
  }

  async function attempt<T>(path: string, deed: string, work: () => T | Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      const cause = causeOf(error);
      const advice = ["EPERM", "EBUSY"].includes(systemCodeOf(error) ?? "") ? `; ${IN_USE}` : "";
      throw new HpiError("write-failed", `it could not be ${deed} (${cause})${advice}`, { path });
    }
  }

  return {
    list: () =>
      attempt(folder, "read", () => {
        const isWanted = (path: string): boolean => isTopArchive(path) || isOwnPath(`${path}/`);
        const reasonToLeaveOut = (_name: string, _place: string, path: string): string | undefined =>
          isWanted(path) ? undefined : "not ours";
        const { files, unreadable } = listFolder(root, { ...links, reasonToLeaveOut });
        if (unreadable.length > 0) throw unreadable[0];
        return files;
      }),
    exists: (path) => attempt(path, "read", () => lstat(placeOf(path)) !== undefined),
    create: (path, fill) =>
      attempt(path, "written", async () => {
        await replaceFile(freePlaceOf(path), fill);
      }),
    move: (from, to) => attempt(from, "moved", () => fs.renameSync(movablePlaceOf(from), freePlaceOf(to))),
    remove: (path) => attempt(path, "removed", () => fs.rmSync(placeOf(path), { force: true })),
    owner: `process${process.pid}`,
    isRunning(owner) {
      const id = /^process(\d+)$/.exec(owner)?.[1];
      return id === undefined ? undefined : isRunning(Number(id));
    },
    runningGame,
    inTurn(work) {
      const turn = lastTurn.then(() => {
        for (const own of [NEW_FOLDER, HISTORY_FOLDER]) {
          const place = join(root, own);
          if (fs.existsSync(place) && realPath(place) === resolve(place)) removeStaleTemporaries(place);
        }
        return work();
      });
      lastTurn = turn.catch(() => undefined);
      return turn;
    },
  };
}

export function folderWriter(root: string): DiskWriter {
  return new DiskWriter(folderDisk(root));
}
