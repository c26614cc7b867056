import { memo, type ReactElement } from "react";
import { allSources, labelOf, useOverview } from "../bridge/overview.ts";

/** Every source that has files to show. There may be thousands, so they are drawn once. */
export const SourceOptions = memo(function SourceOptions(): ReactElement[] {
  return allSources(useOverview())
    .filter(({ canBrowse }) => canBrowse)
    .map((source) => (
      <option key={source.id} value={source.id}>
        {labelOf(source) + (source.layer ? "" : " (not mounted)")}
      </option>
    ));
});
