import { decodeText } from "../bytes/text.ts";
import { distinct } from "../collections/collections.ts";
import { readWholeFiles } from "../formats/hapi/read-files.ts";
import type { FileLocation } from "../game/target-finder.ts";
import { withoutProgress, type Work } from "../jobs/work.ts";

const CONTEXT_LINES = 2;
const MAX_CHARACTERS = 200;

export interface Snippet {
  firstLine: number;
  lines: string[];
}

/** The text around each place that has a line. */
export async function snippetsAt(
  places: readonly FileLocation[],
  work: Work,
): Promise<Map<FileLocation, Snippet>> {
  const files = distinct(places.flatMap(({ copy, line }) => (line ? copy.file : [])));
  const snippets = new Map<FileLocation, Snippet>();
  for await (const read of readWholeFiles(files, withoutProgress(work), { label: "Reading" })) {
    if (read.error) continue;
    const all = decodeText(read.bytes)
      .trimEnd()
      .split(/\r\n|\r|\n/);
    for (const place of places) {
      if (place.copy.file !== read.file || !place.line) continue;
      const firstLine = Math.max(1, place.line - CONTEXT_LINES);
      const lines = all.slice(firstLine - 1, place.line + CONTEXT_LINES);
      snippets.set(place, { firstLine, lines: lines.map((text) => text.slice(0, MAX_CHARACTERS)) });
    }
  }
  return snippets;
}
