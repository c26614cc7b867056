// The files of a large drop that came with tickets are fetched from the page when they are needed.
import type { Job } from "../jobs/job.ts";
import { lazyFile } from "../layering/lazy-files.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { inputOf, type DroppedFile, type FetchFiles, type Ticket } from "./dropped-file.ts";

const FILES_IN_A_REQUEST = 1000;

let fetchFromPage: FetchFiles;

export function onFilesWanted(fetchFiles: FetchFiles): void {
  fetchFromPage = fetchFiles;
}

/** Each fetched file takes the place of its ticket, so it is open in any later call too. */
async function fetchFiles(wanted: DroppedFile[]): Promise<void> {
  const files = await fetchFromPage(wanted.map(({ ticket }) => ticket as Ticket));
  for (const [index, each] of wanted.entries())
    Object.assign(each, { file: files[index], ticket: undefined });
}

/** Those with a ticket are lazy. */
export function inputsOfDrop(dropped: DroppedFile[]): InputFile[] {
  let fetching: Promise<void> | undefined;

  async function openAll(job: Job): Promise<void> {
    for (let waiting; (waiting = dropped.filter(({ ticket }) => ticket)).length > 0;) {
      job.report({ label: "Opening files", done: dropped.length - waiting.length, total: dropped.length });
      await (fetching ??= fetchFiles(waiting.slice(0, FILES_IN_A_REQUEST)).finally(
        () => (fetching = undefined),
      ));
      await job.pause();
    }
  }

  return dropped.map((each) => {
    if (!each.ticket) return inputOf(each);
    let input: InputFile | undefined;
    return lazyFile(each.path.normalize("NFC"), {
      opened: () => (each.ticket ? undefined : (input ??= inputOf(each))),
      open: () => fetchFiles(each.ticket ? [each] : []),
      openAll,
    });
  });
}
