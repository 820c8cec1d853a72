// Bundles the workspace into dist/, which runs with no node_modules beside it.
import { cp, rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildDashboard } from '../packages/dashboard/build.mjs';
import { buildLibrary } from './build-library.mjs';
import { writeNotices } from './build-notices.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

// Code finds these relative to its own URL, so they sit beside the (flat) chunks as in the source.
const ASSET_FOLDERS = {
  'services/config/src/database/migrations': 'dist/migrations',
  'packages/reports/src/scripts': 'dist/scripts',
  'packages/agent/src/edges/nginx/waf/scripts': 'dist/scripts',
};

// Bundled CommonJS libraries still call require() for Node's own modules.
const REQUIRE_SHIM = `import { createRequire as createBundleRequire } from 'node:module';
const require = createBundleRequire(import.meta.url);`;

console.error('Building…');
await rm('dist', { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ['packages/cli/src/bin/tidemark.ts', 'packages/cli/src/bin/openwaf-cloud.ts'],
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  external: ['pg-native'],
  banner: { js: REQUIRE_SHIM },
  metafile: true,
  logLevel: 'warning',
});
for (const [source, target] of Object.entries(ASSET_FOLDERS)) {
  await cp(source, target, { recursive: true });
}
await writeNotices(metafile, 'dist/THIRD-PARTY-NOTICES.txt');
await Promise.all([buildLibrary(), buildDashboard(resolve('dist/dashboard'))]);
