import type { ReactElement } from "react";
import type { FindingRow } from "../../engine/check/check.ts";
import type { CappedList } from "../../engine/views.ts";
import { countOf } from "../../wording/format.ts";
import { Callout, Lines } from "./callout.tsx";

/** What Check would say of the folder with an export or a change in it, and does not say now. */
export function NewFindings({
  subject = "Mounted in the open folder",
  found,
  error,
}: {
  subject?: string;
  found?: CappedList<FindingRow>;
  error?: Error;
}): ReactElement {
  if (error) return <Callout tone="warning">The result could not be checked: {error.message}</Callout>;
  if (!found) return <p className="muted">Checking the open folder with the result mounted…</p>;
  if (found.total === 0) return <p className="muted">{subject}, it adds no error or warning to Check.</p>;
  return (
    <Callout tone="warning">
      {subject}, it adds {countOf(found.total, "finding")} to Check:
      <Lines
        lines={found.items.map(
          ({ severity, message }) => `${severity === "error" ? "Error" : "Warning"}: ${message}`,
        )}
        total={found.total}
      />
    </Callout>
  );
}
