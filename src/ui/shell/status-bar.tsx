import type { ReactElement } from "react";
import { countOf, formatNumber, formatSize } from "../../wording/format.ts";
import { useOverview } from "../model/overview.ts";
import { JobList } from "../controls/job-list.tsx";
import { useStore } from "../model/store.ts";
import { gameDrops } from "../model/drops.ts";

export function StatusBar(): ReactElement {
  const { files, bytes, lacksSizes, conflicts, mounted, skipped, soleArchive } = useOverview();
  const access = useStore(({ drops }) => gameDrops(drops).at(0)?.access);
  const archives = mounted.filter(({ kind }) => kind !== "loose").length;
  const facts = [
    countOf(files, "file"),
    lacksSizes ? "reading their sizes…" : formatSize(bytes),
    `${countOf(archives, "archive")} mounted${skipped.length > 0 ? `, ${formatNumber(skipped.length)} not` : ""}`,
    countOf(conflicts, "conflict"),
  ];
  return (
    <footer className="status-bar">
      <span className="grow clip">{facts.slice(0, soleArchive ? 2 : undefined).join(" · ")}</span>
      <JobList />
      {access && (
        <span className="muted">
          Follows the disk{access.kind === "served" && !access.canWrite && ", read only"}
        </span>
      )}
    </footer>
  );
}
