import { createContext, useContext } from "react";
import type { Overview, SourceView } from "../../engine/operations/overview.ts";

export const OverviewContext = createContext<Overview | undefined>(undefined);

/** What is open. Only for components inside the workspace, which waits for it. */
export function useOverview(): Overview {
  return useContext(OverviewContext) as Overview;
}

export function allSources({ mounted, skipped, off, nested }: Overview): SourceView[] {
  return [...mounted, ...skipped, ...off, ...nested];
}

export { labelOfSource as labelOf } from "../../layering/source.ts";
