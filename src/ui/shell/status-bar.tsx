import type { ReactElement } from "react";
import { countOf, formatNumber, formatSize } from "../../wording/format.ts";
import { useOverview } from "../bridge/overview.ts";
import { JobList } from "./job-list.tsx";

export function StatusBar(): ReactElement {
  const { files, bytes, conflicts, mounted, skipped } = useOverview();
  const archives = mounted.filter(({ kind }) => kind !== "loose").length;
  const facts = [
    countOf(files, "file"),
    formatSize(bytes),
    `${countOf(archives, "archive")} mounted${skipped.length > 0 ? `, ${formatNumber(skipped.length)} not` : ""}`,
    countOf(conflicts, "conflict"),
  ];
  return (
    <footer className="status-bar">
      <span className="grow clip">{facts.join(" · ")}</span>
      <JobList />
    </footer>
  );
}
