import { decodeText } from "../bytes/text.ts";
import { distinct } from "../collections/collections.ts";
import { readWholeFiles } from "../formats/hapi/read-files.ts";
import { quietly, type Work } from "../formats/hapi/runner.ts";
import type { FileLocation } from "../game/target-finder.ts";

const LINES_AROUND = 2;
const MOST_CHARACTERS = 200;

export interface Passage {
  firstLine: number;
  lines: string[];
}

/** The text around each place that has a line. */
export async function passagesAt(
  places: readonly FileLocation[],
  work: Work,
): Promise<Map<FileLocation, Passage>> {
  const files = distinct(places.flatMap(({ copy, line }) => (line ? copy.file : [])));
  const passages = new Map<FileLocation, Passage>();
  for await (const read of readWholeFiles(files, quietly(work), { label: "Reading" })) {
    if (read.error) continue;
    const all = decodeText(read.bytes)
      .trimEnd()
      .split(/\r\n|\r|\n/);
    for (const place of places) {
      if (place.copy.file !== read.file || !place.line) continue;
      const firstLine = Math.max(1, place.line - LINES_AROUND);
      const lines = all.slice(firstLine - 1, place.line + LINES_AROUND);
      passages.set(place, { firstLine, lines: lines.map((text) => text.slice(0, MOST_CHARACTERS)) });
    }
  }
  return passages;
}
