import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/support/chromium";
import { keepFoldersInMemory } from "./tests/support/folders-in-memory";

keepFoldersInMemory();

export default defineConfig({
  testDir: "tests/e2e",
  workers: 1,
  reporter: "list",
  forbidOnly: true,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: { launchOptions: launchOptions(), viewport: { width: 1440, height: 900 }, actionTimeout: 60_000 },
});
