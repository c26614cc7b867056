import { HpiError } from "../bytes/error.ts";
import { failingSource } from "../bytes/source.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { fileSource } from "./file-source.ts";

/** What the page needs to find a file that it has not handed over yet. */
export type Ticket = [listing: number, index: number];

/** Undefined for one that the browser would not give. */
export type FetchFiles = (tickets: Ticket[]) => Promise<(File | undefined)[]>;

/** Its path starts with the name of what was dropped. It has no `file` if the browser would not give it. */
export interface DroppedFile {
  path: string;
  file?: File;
  /** In place of a `file` that has not been asked for yet. */
  ticket?: Ticket;
}

export function inputOf({ path, file }: DroppedFile): InputFile {
  const source = file
    ? fileSource(file)
    : failingSource(
        new HpiError("unreadable", "the browser could not open it; it may have been moved or deleted"),
      );
  // macOS gives accented letters in two parts, which the game's code page cannot hold.
  return {
    path: path.normalize("NFC"),
    size: source.size,
    date: file && Math.floor(file.lastModified / 1000),
    stamp: file && String(file.lastModified),
    source,
  };
}
