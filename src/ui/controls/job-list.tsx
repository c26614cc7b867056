import type { ReactNode } from "react";
import { Button } from "./buttons.tsx";
import { describeProgress, ProgressBar } from "./placeholders.tsx";
import { useModel } from "./use-model.ts";

export function JobList(): ReactNode {
  return useModel((state) => state.jobs).map(
    ({ id, title, progress, cancel }) =>
      title && (
        <div key={id} className="job line">
          <span className="clip number">{describeProgress(title, progress)}</span>
          <ProgressBar progress={progress} label={title} />
          <Button small label="Cancel" onClick={cancel} />
        </div>
      ),
  );
}
