import { defaultExclude, defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{packages,services}/*/src/**/*.test.{ts,tsx}', 'test/**/*.test.ts'],
    exclude: [...defaultExclude, 'test/{edges,interop}/**'],
    globalSetup: ['test/support/global-setup.ts'],
    // Deadlines that only a hang reaches: most suites start real servers.
    testTimeout: 120_000,
    hookTimeout: 180_000,
    // Suites spend much of their time waiting for servers.
    maxWorkers: 3,
  },
});
