import { cp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';

const ENTRY_POINT = fileURLToPath(
  new URL('../../packages/cli/src/bin/tidemark.ts', import.meta.url),
);
const VIEW = /services\/propagation\/src\/view\.ts$/;
const WITH_HEAD_CHECK = 'await Promise.all([this.#follower.sync(), this.#catchUp.run()]);';
const WITHOUT_HEAD_CHECK = 'await this.#catchUp.run();';
// Bundled CommonJS libraries still call require() for Node's own modules.
const REQUIRE_SHIM = `import { createRequire as createBundleRequire } from 'node:module';
const require = createBundleRequire(import.meta.url);`;

/** Builds the product, except that propagation answers without first asking config for the head. */
export async function buildWithoutHeadCheck(distDir: string, mutantDir: string): Promise<void> {
  let removals = 0;
  const plugin: Plugin = {
    name: 'remove-head-check',
    setup({ onLoad }) {
      onLoad({ filter: VIEW }, async ({ path }) => {
        const pieces = (await readFile(path, 'utf8')).split(WITH_HEAD_CHECK);
        removals += pieces.length - 1;
        return { contents: pieces.join(WITHOUT_HEAD_CHECK), loader: 'ts' };
      });
    },
  };

  // For the files that the bundle reads from beside itself.
  await cp(distDir, mutantDir, { recursive: true });
  await build({
    entryPoints: [ENTRY_POINT],
    outfile: join(mutantDir, 'tidemark.js'),
    plugins: [plugin],
    bundle: true,
    format: 'esm',
    platform: 'node',
    external: ['pg-native'],
    banner: { js: REQUIRE_SHIM },
    logLevel: 'warning',
  });
  if (removals !== 1) throw new Error(`Found the head check ${removals} times in ${VIEW}.`);
}
