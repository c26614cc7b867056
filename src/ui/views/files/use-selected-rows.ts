import { useMemo } from "react";
import { isFolderId } from "../../../layering/tree-ids.ts";
import { usePlace, useQuery } from "../../controls/use-model.ts";

/** The ids of the rows to show as selected. Only the worker knows which files a folder stood for, and which copies have gone. */
export function useSelectedRows(): ReadonlySet<string> {
  const steps = usePlace("selection");
  const filter = usePlace("filter");
  const open = usePlace("openFolders");
  const offsets = usePlace("offsets");
  const hasFolder = steps.some(({ ids }) => ids.some(isFolderId));
  const { data, latest } = useQuery(
    "selectedRows",
    hasFolder || steps.length > 1 || steps.at(0)?.ids.at(1) ? { steps, filter, open, offsets } : undefined,
  );
  // Until the answer comes, a selection that is being added to keeps its last look.
  const known = data ?? (hasFolder && steps.length > 1 ? latest : undefined);
  return useMemo(() => new Set(known ?? steps.flatMap(({ ids }) => ids)), [known, steps]);
}
