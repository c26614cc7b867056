// A drop is not read by its handle: Chromium refuses them for Program Files, and leaves out odd names.
import { HpiError } from "../../bytes/error.ts";
import { cancelled } from "../../jobs/job.ts";
import { isMeantToBeOpened, MANY_FILES } from "../../layering/game-root.ts";
import type { DroppedFile } from "../../worker/dropped-file.ts";
import type { CallOptions } from "./client.ts";
import { fetchFiles, issueTickets } from "./file-tickets.ts";

const REPORT_EVERY = 200;
/** Also ends a loop of symbolic links. */
const MAX_DEPTH = 64;

export type DroppedItem = FileSystemEntry | File;

/** Must be called before the drop handler yields, after which the list is empty. */
export function itemsOf(transfer: DataTransfer): DroppedItem[] {
  return [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
}

/** With `mayBeLate`, the loose files of a large drop come with tickets. */
export async function listDropped(
  items: DroppedItem[],
  { signal, onProgress }: CallOptions,
  mayBeLate = false,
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
  const files = found.map(({ path, entry }): DroppedFile =>
    entry instanceof File ? { path, file: entry } : { path },
  );
  const entries = found.map(({ entry }) => entry);
  const tickets = issueTickets(files, entries);
  const isMany = mayBeLate && files.length > MANY_FILES;
  const now = tickets.filter(([, index]) => !isMany || isMeantToBeOpened(files[index].path));
  let done = 0;
  await fetchFiles(now, () => step("Opening files", done++, now.length));
  return files;
}

export function filesOfInput(input: HTMLInputElement): DroppedFile[] {
  return [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}
