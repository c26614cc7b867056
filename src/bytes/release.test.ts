import { expect, test } from "vitest";
import { release } from "./release.ts";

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
