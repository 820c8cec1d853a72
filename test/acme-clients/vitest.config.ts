import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/acme-clients/clients.ts'],
    // Containers would be out of reach from the network namespace.
    env: { TIDEMARK_TEST_SERVERS: 'embedded' },
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
