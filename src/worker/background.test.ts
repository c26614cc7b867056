import { afterEach, expect, test, vi } from "vitest";
import { inForeground, untilIdle } from "./background.ts";

afterEach(() => void vi.useRealTimers());

test("background work waits for calm after a call, but not for ever", async () => {
  vi.useFakeTimers();
  const resumed = vi.fn();
  await inForeground(() => undefined);
  void untilIdle().then(resumed);
  await vi.advanceTimersByTimeAsync(300);
  expect(resumed).toHaveBeenCalledTimes(0);
  await vi.advanceTimersByTimeAsync(200);
  expect(resumed).toHaveBeenCalledTimes(1);

  void inForeground(() => new Promise(() => undefined));
  void untilIdle().then(resumed);
  await vi.advanceTimersByTimeAsync(900);
  expect(resumed).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(200);
  expect(resumed).toHaveBeenCalledTimes(2);
});
