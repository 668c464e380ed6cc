import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/build-first.ts",
    setupFiles: "test/support/seed-properties.ts",
    // Generous, because no test is about speed and a busy machine must not fail one.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
