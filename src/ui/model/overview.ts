// What the page makes of the worker's overview of the open files.
import { foldCase } from "../../bytes/letter-case.ts";
import type { Overview, SourceView } from "../../engine/files/overview.ts";

export function allSources({ mounted, skipped, off, nested }: Overview): SourceView[] {
  return [...mounted, ...skipped, ...off, ...nested];
}

/** The other archives that have this name in the same place, on or off. */
export function namesakesOf(source: SourceView, overview: Overview, name = source.name): SourceView[] {
  return allSources(overview).filter(
    (other) =>
      [source, other].every(({ kind }) => kind === "archive") &&
      other.id !== source.id &&
      other.onDisc === source.onDisc &&
      foldCase(other.name) === foldCase(name),
  );
}
