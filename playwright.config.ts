import { defineConfig } from "@playwright/test";
import { browserOptions } from "./src/dev/testing/browser.ts";

const PORT = Number(process.env.HPI_TEST_PORT ?? 4173);

export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    // A sub-path, so that every journey shows that the site works from one.
    baseURL: `http://127.0.0.1:${PORT}/some/path/`,
    launchOptions: browserOptions(),
    serviceWorkers: "block",
    viewport: { width: 1280, height: 800 },
  },
  webServer: {
    command: `vite preview --host 127.0.0.1 --port ${PORT} --strictPort --base /some/path/`,
    port: PORT,
  },
});
