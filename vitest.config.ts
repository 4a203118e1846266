import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { keepFoldersInMemory } from "./tests/support/folders-in-memory.ts";

keepFoldersInMemory();

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    include: ["tests/{unit,integration}/**/*.test.ts"],
    maxWorkers: 2,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { requireAssertions: true, poll: { timeout: 90_000, interval: 100 } },
  },
});
