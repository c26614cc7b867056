import { defineConfig } from "vitest/config";

export default defineConfig({ test: { include: ["e2e/package/*.test.ts"], testTimeout: 120_000 } });
