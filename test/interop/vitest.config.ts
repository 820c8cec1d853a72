import { defaultExclude, defineConfig } from 'vitest/config';
import ordinary from '../../vitest.config.ts';

// Containers would be out of reach from the network namespace.
process.env.TIDEMARK_TEST_SERVERS = 'embedded';

export default defineConfig({
  test: {
    ...ordinary.test,
    include: ['test/{dashboard,edges,interop}/**/*.test.ts'],
    exclude: defaultExclude,
  },
});
