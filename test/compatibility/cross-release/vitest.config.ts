import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/compatibility/cross-release/*.check.ts'],
    globalSetup: ['test/compatibility/cross-release/build-releases.ts'],
    // Node itself loads a release's library, as it does for a user.
    server: { deps: { external: [/\/dist\/library\//] } },
    // Deadlines that only a hang reaches: one test starts dozens of processes.
    testTimeout: 600_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
  },
});
