// The entries of a drop cannot be sent to the worker, so it gets tickets for them.
import { mapConcurrently } from "../../jobs/concurrency.ts";
import type { DroppedFile, Ticket } from "../../worker/dropped-file.ts";

const MAX_CONCURRENT_REQUESTS = 32;
const SLICE_MS = 16;

/** A listing lasts for as long as a drop holds it. */
const listings: WeakRef<DroppedFile[]>[] = [];
const entriesOf = new WeakMap<DroppedFile[], (FileSystemFileEntry | File)[]>();

/** Gives a ticket to each of these that has no file. */
export function issueTickets(files: DroppedFile[], entries: (FileSystemFileEntry | File)[]): Ticket[] {
  const listing = listings.push(new WeakRef(files)) - 1;
  entriesOf.set(files, entries);
  return files.flatMap((each, index) => (each.file ? [] : [(each.ticket = [listing, index])]));
}

/** Each file also takes its ticket's place in the listing, so that a new worker gets it at once. */
export function fetchFiles(tickets: Ticket[], beforeEach?: () => void): Promise<(File | undefined)[]> {
  const giveWay = slicer();
  return mapConcurrently(tickets, MAX_CONCURRENT_REQUESTS, async ([listing, index]) => {
    await giveWay();
    beforeEach?.();
    const files = listings[listing].deref();
    if (!files?.[index].ticket) return files?.[index].file;
    const entry = entriesOf.get(files)?.[index] as FileSystemFileEntry;
    const file = await new Promise<File | undefined>((resolve) =>
      entry.file(resolve, () => resolve(undefined)),
    );
    files[index] = { path: files[index].path, file };
    return file;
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
