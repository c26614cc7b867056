import type { ReactElement } from "react";
import type { FindingRow } from "../../engine/check/check.ts";
import type { CappedList } from "../../engine/views.ts";
import { capitalize, countOf } from "../../wording/format.ts";
import { Callout, ListCallout } from "./callout.tsx";

interface Props {
  subject?: string;
  found?: CappedList<FindingRow>;
  error?: Error;
}

/** What Check would say of the folder with an export or a change in it, and does not say now. */
export function NewFindings({ subject = "Mounted in the open folder", found, error }: Props): ReactElement {
  if (error) return <Callout tone="warning">The result could not be checked: {error.message}</Callout>;
  if (!found) return <p className="muted">Checking the open folder with the result mounted…</p>;
  if (found.total === 0) return <p className="muted">{subject}, it adds no error or warning to Check.</p>;
  const items = found.items.map(({ severity, message }) => `${capitalize(severity)}: ${message}`);
  return (
    <ListCallout lines={{ ...found, items }}>
      {subject}, it adds {countOf(found.total, "finding")} to Check:
    </ListCallout>
  );
}
