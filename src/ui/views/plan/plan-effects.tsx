import type { ReactElement } from "react";
import type { FolderChange } from "../../../engine/manage/managing.ts";
import type { CappedList } from "../../../engine/views.ts";
import { countOf } from "../../../wording/format.ts";
import { useQuery } from "../../controls/use-query.ts";
import { Callout, Lines } from "../../controls/callout.tsx";
import { NewFindings } from "../../controls/new-findings.tsx";

/** What the game would load otherwise, and what Check would newly find. */
export function PlanEffects({
  change,
  isPaused,
}: {
  change: FolderChange;
  isPaused: boolean;
}): ReactElement | null {
  const { latest: effects, error, isLoading } = useQuery("changeEffects", isPaused ? undefined : { change });
  if (!effects && !error && !isLoading) return null;
  const group = (summary: string, { items, total }: CappedList<string>): ReactElement | false =>
    total > 0 && (
      <details open={total <= 6}>
        <summary>{summary}</summary>
        <Lines lines={items} total={total} />
      </details>
    );
  return (
    <section className="stack" aria-label="Effects">
      {effects && (
        <>
          <p>
            The game gains {countOf(effects.added, "file")}, loses {effects.gone}, and gets{" "}
            {effects.overrides.total} from another archive.
          </p>
          {effects.losses.total > 0 && (
            <Callout tone="warning">
              {countOf(effects.losses.total, "file")} would lose to another source:
              <Lines lines={effects.losses.items} total={effects.losses.total} />
            </Callout>
          )}
          {group(`${countOf(effects.overrides.total, "file")} overridden`, effects.overrides)}
          {group(
            `${countOf(effects.definitions.total, "definition")} from another file`,
            effects.definitions,
          )}
        </>
      )}
      <NewFindings
        subject="Once this is done"
        found={isLoading ? undefined : effects?.findings}
        error={error}
      />
    </section>
  );
}
