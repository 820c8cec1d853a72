import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/operations/soak/soak.ts'],
    hookTimeout: 180_000,
    disableConsoleIntercept: true,
  },
});
