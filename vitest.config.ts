import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { keepFoldersInMemory } from "./tests/support/folders-in-memory.ts";

keepFoldersInMemory();

/** These read or change what a process keeps for its lifetime. */
const WITH_STATE = "tests/unit/{address-rule,download,log,reach,settings}.test.ts";

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    projects: [
      // Loading the readers again for each file would take longer than their tests do.
      {
        extends: true,
        test: {
          name: "unit",
          include: ["tests/unit/*.test.ts"],
          exclude: [WITH_STATE],
          isolate: false,
          unstubEnvs: true,
        },
      },
      { extends: true, test: { name: "isolated", include: ["tests/integration/**/*.test.ts", WITH_STATE] } },
    ],
    maxWorkers: 2,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { requireAssertions: true, poll: { timeout: 90_000, interval: 100 } },
  },
});
