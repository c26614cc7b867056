import { createContext, useContext } from "react";
import type { Overview, SourceView } from "../../engine/files/overview.ts";
import { foldCase } from "../../bytes/letter-case.ts";

export const OverviewContext = createContext<Overview | undefined>(undefined);

/** What is open. Only for components inside the workspace, which waits for it. */
export function useOverview(): Overview {
  return useContext(OverviewContext) as Overview;
}

export function allSources({ mounted, skipped, off, nested }: Overview): SourceView[] {
  return [...mounted, ...skipped, ...off, ...nested];
}

export { labelOfSource as labelOf } from "../../layering/source.ts";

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
