// A drop is not read by its handle: Chromium refuses them for Program Files, and leaves out odd names.
import { HpiError } from "../../bytes/error.ts";
import { mapConcurrently } from "../../jobs/concurrency.ts";
import { cancelled } from "../../jobs/job.ts";
import type { DroppedFile } from "../../worker/dropped-file.ts";
import type { CallOptions } from "../bridge/client.ts";

const MAX_CONCURRENT_REQUESTS = 32;
const REPORT_EVERY = 200;
const SLICE_MS = 40;
/** Also ends a loop of symbolic links. */
const MAX_DEPTH = 64;

export type DroppedItem = FileSystemEntry | File;

/** Must be called before the drop handler yields, after which the list is empty. */
export function itemsOf(transfer: DataTransfer): DroppedItem[] {
  return [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
}

export async function listDropped(
  items: DroppedItem[],
  { signal, onProgress }: CallOptions,
): Promise<DroppedFile[]> {
  const found: { path: string; entry: FileSystemFileEntry | File }[] = [];
  function step(label: string, done: number, total: number): void {
    if (signal?.aborted) throw cancelled();
    if (done % REPORT_EVERY === 0) onProgress?.({ label, done, total });
  }

  async function walk(item: DroppedItem, names: string[]): Promise<void> {
    const path = names.join("/");
    if (item instanceof File || item.isFile) {
      step("Listing files", found.push({ path, entry: item as FileSystemFileEntry | File }), 0);
      return;
    }
    if (names.length > MAX_DEPTH)
      throw new HpiError("limit", `folders lie deeper than the limit of ${MAX_DEPTH}`, { path });
    const reader = (item as FileSystemDirectoryEntry).createReader();
    const nextBatch = (): Promise<FileSystemEntry[]> =>
      new Promise((resolve, reject) =>
        reader.readEntries(resolve, ({ message }) =>
          reject(new HpiError("unreadable", `it could not be listed (${message})`, { path })),
        ),
      );
    for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
      await Promise.all(batch.map((child) => walk(child, [...names, child.name])));
    }
  }

  await Promise.all(items.map((item) => walk(item, [item.name])));
  let done = 0;
  const giveWay = slicer();
  return mapConcurrently(found, MAX_CONCURRENT_REQUESTS, async ({ path, entry }) => {
    await giveWay();
    step("Opening files", done++, found.length);
    if (entry instanceof File) return { path, file: entry };
    return {
      path,
      file: await new Promise<File | undefined>((resolve) => entry.file(resolve, () => resolve(undefined))),
    };
  });
}

/**
 * Chromium takes replies in one task for as long as more arrive, which would freeze the page for seconds.
 * So after each slice of time, all who ask wait together for a timer.
 */
function slicer(): () => Promise<void> | undefined {
  let sliceEnd = performance.now() + SLICE_MS;
  let waiting: Promise<void> | undefined;
  return () => {
    // A hidden tab's timers are slowed to one a second, and it has nothing to draw.
    if (performance.now() < sliceEnd || document.hidden) return undefined;
    return (waiting ??= new Promise((resolve) =>
      setTimeout(() => {
        [sliceEnd, waiting] = [performance.now() + SLICE_MS, undefined];
        resolve();
      }),
    ));
  };
}

export function filesOfInput(input: HTMLInputElement): DroppedFile[] {
  return [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}
