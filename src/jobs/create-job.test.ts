import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createJob } from "./create-job.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("a job gives way once its slice is used up, and then hears that it was cancelled", async () => {
  let isCancelled = false;
  const nextTask = vi.fn(() => Promise.resolve(void (isCancelled = true)));
  const job = createJob({ nextTask, isCancelled: () => isCancelled });
  await job.pause();
  expect(nextTask).not.toHaveBeenCalled();
  vi.advanceTimersByTime(50);
  await expect(job.pause()).rejects.toMatchObject({ code: "cancelled" });
});

test("progress is thinned out", () => {
  const told: number[] = [];
  const job = createJob({ nextTask: () => Promise.resolve(), onProgress: ({ done }) => told.push(done) });
  for (let done = 0; done < 10; done++) {
    job.report({ label: "Packing", done, total: 10 });
    vi.advanceTimersByTime(40);
  }
  expect(told).toEqual([0, 3, 6, 9]);
});
