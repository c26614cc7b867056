import type { ReactElement } from "react";
import type { AddedFindings } from "../../engine/check/added-findings.ts";
import { capitalize } from "../../wording/format.ts";
import { showCheck } from "../model/checking.ts";
import { Link } from "./buttons.tsx";
import { Callout, Lines } from "./callout.tsx";
import { model } from "./use-model.ts";
import { VerdictCallout } from "./verdict.tsx";

interface Props {
  subject?: string;
  found?: AddedFindings;
  error?: Error;
}

/** What Check would say of the folder with an export or a change in it, and does not say now. */
export function NewFindings({ subject = "Mounted in the open folder", found, error }: Props): ReactElement {
  if (error) return <Callout tone="warning">The result could not be checked: {error.message}</Callout>;
  if (!found) return <p className="muted">Checking the open folder with the result mounted…</p>;
  const { verdict, worst, limits } = found;
  const items = worst.items.map(({ severity, message }) => `${capitalize(severity)}: ${message}`);
  return (
    <VerdictCallout lead={subject} verdict={verdict} limits={limits}>
      <Lines lines={{ ...worst, items }} />
      {verdict.outcome !== "nothing-found" && <Link onClick={() => showCheck(model)}>Open Check</Link>}
    </VerdictCallout>
  );
}
