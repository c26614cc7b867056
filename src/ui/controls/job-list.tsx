import type { ReactElement } from "react";
import type { Progress } from "../../jobs/job.ts";
import { formatNumber } from "../../wording/format.ts";
import { ProgressBar } from "./placeholders.tsx";
import { useStore } from "../model/store.ts";

export function describeProgress(title: string, progress?: Progress): string {
  if (!progress) return `${title}…`;
  const { label, done, total } = progress;
  return `${label}: ${total > 0 ? `${Math.floor((100 * done) / total)}%` : formatNumber(done)}`;
}

export function JobList(): ReactElement {
  const jobs = useStore((state) => state.jobs);
  return (
    <>
      {jobs.map((job) => (
        <div key={job.id} className="job">
          <span className="clip number">{describeProgress(job.title, job.progress)}</span>
          <ProgressBar progress={job.progress} label={job.title} />
          <button type="button" className="button small" onClick={job.cancel}>
            Cancel
          </button>
        </div>
      ))}
    </>
  );
}
