import type { ReactElement } from "react";
import { countOf, formatNumber, formatSize } from "../../wording/format.ts";
import { JobList } from "../controls/job-list.tsx";
import { useModel, useOverview } from "../controls/use-model.ts";
import { accessOf } from "../model/folder.ts";

export function StatusBar(): ReactElement {
  const { files, bytes, lacksSizes, conflicts, mounted, skipped, soleArchive } = useOverview();
  const access = useModel(({ folder }) => accessOf(folder));
  const archives = mounted.filter(({ kind }) => kind !== "loose").length;
  const facts = [
    countOf(files, "file"),
    lacksSizes ? "reading their sizes…" : formatSize(bytes),
    `${countOf(archives, "archive")} mounted${skipped.length > 0 ? `, ${formatNumber(skipped.length)} not mounted` : ""}`,
    countOf(conflicts, "conflict"),
  ];
  return (
    <footer className="status-bar line caption">
      <span className="grow clip">{facts.slice(0, soleArchive ? 2 : undefined).join(" · ")}</span>
      <JobList />
      {access && (
        <span className="muted">
          Watching the folder for changes{access.kind === "served" && !access.canWrite && ", read only"}
        </span>
      )}
    </footer>
  );
}
