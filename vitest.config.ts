import { defaultExclude, defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const LONG_SUITES = /test\/(faults|demo|verdict\/model)\//;

/** Vitest starts with the largest files. These are small, and would run on alone at the end. */
class LongSuitesFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rankOf = ({ moduleId }: TestSpecification) => (LONG_SUITES.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rankOf(a) - rankOf(b));
  }
}

export default defineConfig({
  test: {
    include: ['{packages,services}/*/src/**/*.test.{ts,tsx}', 'test/**/*.test.ts'],
    exclude: [...defaultExclude, 'test/{dashboard,edges,interop}/**'],
    globalSetup: ['test/support/global-setup.ts'],
    // Deadlines that only a hang reaches: most suites start real servers.
    testTimeout: 120_000,
    hookTimeout: 180_000,
    // Suites spend much of their time waiting for servers.
    maxWorkers: 3,
    // Loading the libraries anew for each file would take a tenth of the time.
    isolate: false,
    sequence: { sequencer: LongSuitesFirst },
  },
});
