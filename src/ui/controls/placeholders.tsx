import type { LucideIcon } from "lucide-react";
import { useContext, type ReactElement, type ReactNode } from "react";
import type { Progress } from "../../jobs/job.ts";
import { OverviewContext } from "../model/overview.ts";
import { Callout } from "./callout.tsx";

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}): ReactElement {
  return (
    <div className="empty">
      <Icon size={36} strokeWidth={1.4} />
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export function ProgressBar({ progress, label }: { progress?: Progress; label: string }): ReactElement {
  return <progress aria-label={label} value={progress?.total ? progress.done / progress.total : undefined} />;
}

/** Stands in for the answer to a query: its progress, or why it failed. */
export function Pending({ error, progress }: { error?: Error; progress?: Progress }): ReactElement {
  const lacksSizes = useContext(OverviewContext)?.lacksSizes;
  if (error) return <Callout tone="error">{error.message}</Callout>;
  const label = progress?.label ?? (lacksSizes ? "Opening files" : "Loading");
  return (
    <div className="empty late">
      <ProgressBar progress={progress} label={label} />
      {label}…
    </div>
  );
}
