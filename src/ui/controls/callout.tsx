import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { countOf } from "../../wording/format.ts";

const ICONS = { info: Info, good: CircleCheck, warning: TriangleAlert, error: CircleAlert };
const MAX_LINES = 200;

export function Callout({ tone, children }: { tone: keyof typeof ICONS; children: ReactNode }): ReactElement {
  const Icon = ICONS[tone];
  return (
    <div className={`callout ${tone}`} role={tone === "error" ? "alert" : undefined}>
      <Icon />
      <div className="grow">{children}</div>
    </div>
  );
}

/** A short scrolling list under a message. `total` counts lines that are not even given. */
export function Lines({ lines, total = lines.length }: { lines: string[]; total?: number }): ReactElement {
  const shown = lines.slice(0, MAX_LINES);
  return (
    <ul className="lines" tabIndex={0}>
      {shown.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
      {total > shown.length && <li>and {countOf(total - shown.length, "other")}</li>}
    </ul>
  );
}
