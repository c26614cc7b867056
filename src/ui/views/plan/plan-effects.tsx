import type { ReactElement, ReactNode } from "react";
import type { FolderChange } from "../../../engine/manage/managing.ts";
import type { CappedList } from "../../../engine/views.ts";
import { countOf } from "../../../wording/format.ts";
import { FoldedLines, ListCallout } from "../../controls/callout.tsx";
import { NewFindings } from "../../controls/new-findings.tsx";
import { useQuery } from "../../controls/use-model.ts";

interface Props {
  change: FolderChange;
  isPaused: boolean;
}

/** What the game would load otherwise, and what Check would newly find. */
export function PlanEffects({ change, isPaused }: Props): ReactNode {
  const { latest: effects, error, isLoading } = useQuery("changeEffects", isPaused ? undefined : { change });
  if (!effects && !error && !isLoading) return null;
  const group = (lines: CappedList<string>, noun: string, fate: string): ReactElement => (
    <FoldedLines lines={lines} isOpen={lines.total <= 6}>
      {countOf(lines.total, noun)} {fate}
    </FoldedLines>
  );
  return (
    <section className="stack" aria-label="Effects">
      <NewFindings
        subject="Once this is done"
        found={isLoading ? undefined : effects?.findings}
        error={error}
      />
      {effects && (
        <>
          <p>
            For the game, this adds {countOf(effects.added, "file")}, removes {effects.gone} and overrides{" "}
            {effects.overrides.total}.
          </p>
          <ListCallout noun="file" lines={effects.losses}>
            would lose to another source:
          </ListCallout>
          {group(effects.overrides, "file", "overridden")}
          {group(effects.definitions, "definition", "with a different winner")}
        </>
      )}
    </section>
  );
}
