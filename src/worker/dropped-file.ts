import { HpiError } from "../bytes/error.ts";
import { failingSource } from "../bytes/source.ts";
import type { InputFile } from "../layering/open-sources.ts";
import { fileSource } from "./file-source.ts";
import type { Ticket } from "./tickets.ts";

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
    : failingSource(new HpiError("unreadable", "the browser could not open it"));
  // macOS gives accented letters in two parts, which the game's code page cannot hold.
  return {
    path: path.normalize("NFC"),
    size: source.size,
    date: file && Math.floor(file.lastModified / 1000),
    stamp: file && String(file.lastModified),
    source,
  };
}
