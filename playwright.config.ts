import { defineConfig } from "@playwright/test";
import { findChromium } from "./e2e/support/find-chromium.ts";

export default defineConfig({
  testDir: "e2e",
  testMatch: "**/*.spec.ts",
  globalSetup: "./e2e/support/global-setup.ts",
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Generous, because a test may start Troupe several times on a busy machine. No test asserts a speed.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    trace: "retain-on-failure",
    launchOptions: { executablePath: findChromium() },
  },
});
