// The baseline for a drop: what the browser takes to hand over the files, with no app around it.
import assert from "node:assert/strict";
import { drop } from "../../testing/browser.ts";
import { inWindow, settle } from "../app-window.ts";
import type { Setting } from "../scenario.ts";

/** Lists the folder, gets each file's size, and reads the head and the trailer of each archive. */
export function timeBareDrop(setting: Setting, folder: string, filesOnDisk: number): Promise<number> {
  return inWindow(setting, async (page) => {
    await page.route(setting.address, (route) => route.fulfill({ contentType: "text/html", body: "" }));
    await page.goto(setting.address);
    await page.unrouteAll();
    await settle();
    const watch = await page.evaluateHandle(listenForDrop);
    await drop(page, folder);
    const { ms, files } = await watch.evaluate(({ outcome }) => outcome);
    assert.equal(files, filesOnDisk);
    return ms;
  });
}

/** Runs in the page. */
function listenForDrop(): { outcome: Promise<{ ms: number; files: number }> } {
  const MAX_CONCURRENT_REQUESTS = 32;

  async function list(entry: FileSystemEntry): Promise<FileSystemFileEntry[]> {
    if (entry.isFile) return [entry as FileSystemFileEntry];
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const children: FileSystemEntry[] = [];
    for (let known = -1; known < children.length;) {
      known = children.length;
      children.push(...(await new Promise<FileSystemEntry[]>((resolve) => reader.readEntries(resolve))));
    }
    return (await Promise.all(children.map(list))).flat();
  }

  async function readAll(entries: FileSystemFileEntry[]): Promise<number> {
    let files = 0;
    async function lane(): Promise<void> {
      for (let entry: FileSystemFileEntry | undefined; (entry = entries.pop());) {
        const file = await new Promise<File>(entry.file.bind(entry));
        const parts = file.name.endsWith(".ufo") ? [file.slice(0, 32_768), file.slice(-36)] : [];
        await Promise.all(parts.map((part) => part.arrayBuffer()));
        if (file.size > 0) files++;
      }
    }
    await Promise.all(Array.from({ length: MAX_CONCURRENT_REQUESTS }, lane));
    return files;
  }

  const outcome = new Promise<DragEvent & { root: FileSystemEntry }>((resolve) => {
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      resolve(
        Object.assign(event, { root: event.dataTransfer?.items[0].webkitGetAsEntry() as FileSystemEntry }),
      );
    });
  }).then(async ({ root, timeStamp }) => {
    const files = await readAll(await list(root));
    return { ms: performance.now() - timeStamp, files };
  });
  return { outcome };
}
