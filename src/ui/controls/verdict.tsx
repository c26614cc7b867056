import type { ReactElement, ReactNode } from "react";
import type { Verdict } from "../../engine/check/check.ts";
import { showControls } from "../../wording/escape.ts";
import { Callout } from "./callout.tsx";

const TONES = { "does-not-start": "error", "has-problems": "warning", "nothing-found": "good" } as const;

interface Props {
  verdict: Verdict;
  /** Sentences on what was not checked. */
  limits: string[];
  /** What it is a verdict on, where that is not the open folder as it is. */
  lead?: string;
  children?: ReactNode;
}

export function VerdictCallout({ verdict, limits, lead, children }: Props): ReactElement {
  const { outcome, headline, remarks, blamed } = verdict;
  return (
    <section className="verdict" aria-label="Verdict">
      <Callout tone={TONES[outcome]}>
        <p>
          {lead && `${lead}: `}
          <strong>{showControls(headline)}</strong> {remarks.join(" ")}
        </p>
        {blamed && <p>{showControls(blamed)}</p>}
        {children}
        {limits.length > 0 && <p className="limits">{limits.join(" ")}</p>}
      </Callout>
    </section>
  );
}
