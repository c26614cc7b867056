import { expect, test, vi } from "vitest";
import { inputsOf, openInto, startDraft } from "../dev/testing/game-folders.ts";
import { check } from "../engine/check/check.ts";
import { definitionReport } from "../engine/definitions/definition-reports.ts";
import { winnerChanges } from "../engine/archives/winner-changes.ts";
import { Workspace } from "../engine/workspace.ts";
import { INLINE_WORK } from "../formats/hapi/runner.ts";
import { cancelled, type Job } from "./job.ts";
import { cachedAsync, ResultCache } from "./result-cache.ts";

const caller = (cache: ResultCache, signal?: AbortSignal) => ({
  cache,
  job: { report: vi.fn(), pause: () => (signal?.aborted ? Promise.reject(cancelled()) : Promise.resolve()) },
});

function counting(maxKept?: number) {
  const steps = vi.fn();
  const load = cachedAsync(async (key: object, work: { cache: ResultCache; job: Job }) => {
    const { job } = work;
    for (let done = 0; done < 3; done++) {
      await job.pause();
      job.report({ label: "", done, total: 3 });
      steps();
    }
    return key;
  }, maxKept);
  return { steps, load };
}

test("callers share a load that is under way, and each hears its progress", async () => {
  const [{ steps, load }, cache, key] = [counting(), new ResultCache(), {}];
  const callers = [caller(cache), caller(cache), caller(cache)];
  await Promise.all(callers.map((each) => load(key, each)));
  expect(steps).toHaveBeenCalledTimes(3);
  expect(callers[2].job.report).toHaveBeenCalledTimes(3);
  await load(key, caller(new ResultCache()));
  expect(steps).toHaveBeenCalledTimes(6);
});

test("a load outlasts the caller that began it, and stops when no one waits", async () => {
  const [{ steps, load }, cache, key] = [counting(), new ResultCache(), {}];
  await expect(load(key, caller(cache, AbortSignal.abort()))).rejects.toThrow("cancelled");
  expect(steps).not.toHaveBeenCalled();
  const results = await Promise.allSettled([
    load(key, caller(cache, AbortSignal.abort())),
    load(key, caller(cache)),
  ]);
  expect(results.map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);
  expect(steps).toHaveBeenCalledTimes(3);
});

test("a bounded cache drops the least recently used", async () => {
  const [{ steps, load }, work, a, b, c] = [counting(2), caller(new ResultCache()), {}, {}, {}];
  for (const key of [a, b, a, c, a]) await load(key, work);
  expect(steps).toHaveBeenCalledTimes(9);
  await load(b, work);
  expect(steps).toHaveBeenCalledTimes(12);
});

test("three views that open together read each file once", async () => {
  const inputs = await inputsOf({ "features/a.tdf": "[A]{}", "readme.txt": "" });
  const read = vi.spyOn(inputs[0].source, "read");
  const workspace = new Workspace();
  await openInto(workspace, [inputs]);
  await startDraft(workspace, "0.ufo", { x: "" });
  await Promise.all([
    check(workspace, { grouping: "rule" }, INLINE_WORK),
    definitionReport(workspace, {}, INLINE_WORK),
    winnerChanges(workspace, {}, INLINE_WORK),
  ]);
  expect(read).toHaveBeenCalledTimes(1);
});
