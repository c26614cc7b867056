import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { showControls } from "../../wording/escape.ts";
import { countOf } from "../../wording/format.ts";
import { asCapped, type Items } from "./lists.tsx";

const ICONS = { info: Info, good: CircleCheck, warning: TriangleAlert, error: CircleAlert };
const MAX_LINES = 200;

interface Props {
  tone: keyof typeof ICONS;
  children?: ReactNode;
}

export function Callout({ tone, children }: Props): ReactElement {
  const Icon = ICONS[tone];
  return (
    <div className={`callout ${tone}`} role={tone === "error" ? "alert" : undefined}>
      <Icon />
      <div className="grow">{children}</div>
    </div>
  );
}

/** One for each text. */
export function Callouts({ tone = "warning", texts }: { tone?: Props["tone"]; texts?: string[] }): ReactNode {
  return texts?.map((text) => (
    <Callout key={text} tone={tone}>
      {showControls(text)}
    </Callout>
  ));
}

/** A short scrolling list under a message. */
export function Lines({ lines }: { lines: Items<ReactNode> }): ReactNode {
  const { items, total } = asCapped(lines);
  const shown = items.slice(0, MAX_LINES);
  if (total === 0) return null;
  return (
    <ul className="lines" tabIndex={0}>
      {shown.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
      {total > shown.length && <li>and {countOf(total - shown.length, "other")}</li>}
    </ul>
  );
}

/** Lines under a summary that opens them. Nothing where there are none. */
export function FoldedLines(props: {
  lines: Items<ReactNode>;
  isOpen?: boolean;
  children: ReactNode;
}): ReactNode {
  if (asCapped(props.lines).total === 0) return null;
  return (
    <details open={props.isOpen}>
      <summary>{props.children}</summary>
      <Lines lines={props.lines} />
    </details>
  );
}

/** Nothing where there are no lines. With `noun`, it starts with their number, as in "2 files". */
export function ListCallout({
  tone = "warning",
  noun,
  lines,
  children,
}: Partial<Props> & { noun?: string; lines: Items<ReactNode> }): ReactNode {
  const { total } = asCapped(lines);
  if (total === 0) return null;
  return (
    <Callout tone={tone}>
      {noun && countOf(total, noun)} {children}
      <Lines lines={lines} />
    </Callout>
  );
}
