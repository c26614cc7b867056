import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["e2e/other-browsers/*.test.ts"],
    testTimeout: 180_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
  },
});
