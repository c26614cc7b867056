import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import type { Counts, Severity } from "../../../engine/check/check.ts";
import { countOf } from "../../../wording/format.ts";

const ICONS = { error: CircleAlert, warning: TriangleAlert, note: Info };

export function SeverityIcon({ severity }: { severity: Severity }): ReactElement {
  const Icon = ICONS[severity];
  return <Icon className={`severity ${severity}`} role="img" aria-label={severity} />;
}

/** A tag for each severity that occurs. */
export function CountTags({ counts }: { counts: Counts }): ReactElement[] {
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([severity, count]) => (
      <span key={severity} className={`tag ${severity}`}>
        {countOf(count, severity)}
      </span>
    ));
}
