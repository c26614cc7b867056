import { expect, test } from "vitest";
import { allocate, release } from "./release.ts";

test("frees the whole buffer under a view, and may be asked twice", () => {
  const whole = new Uint8Array(100_000);
  const part = whole.subarray(5, 10);
  release(part);
  release(part);
  expect(whole.length).toBe(0);
});

test("leaves small buffers alone, which may be shared", () => {
  const pooled = Buffer.from("small");
  release(pooled);
  expect(pooled.toString()).toBe("small");
});

test("a buffer that is used again is cut off from its old views, and is handed out once", () => {
  const old = new Uint8Array(1024 * 1024).fill(1);
  release(old);
  const spare = allocate(1024 * 1024);
  expect([old.length, spare[0], allocate(1024 * 1024)[0]]).toEqual([0, 1, 0]);
});
