import { defineConfig } from "vitest/config";

const UNIT_TESTS = "test/**/*.unit.test.ts";

export default defineConfig({
  test: {
    setupFiles: "test/support/seed-properties.ts",
    // Generous, because no test is about speed and a busy machine must not fail one.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // The default spares a core, which on two cores leaves one file at a time.
    maxWorkers: "100%",
    tags: [{ name: "soak", description: "Takes seconds, so `npm run test:soak` runs it and `npm test` does not." }],
    projects: [
      { extends: true, test: { name: "unit", include: [UNIT_TESTS] } },
      {
        extends: true,
        test: {
          name: "built",
          include: ["test/**/*.test.ts"],
          exclude: [UNIT_TESTS],
          globalSetup: "test/support/build-first.ts",
        },
      },
    ],
  },
});
