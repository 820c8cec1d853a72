// `npm run faults`. Node 20 cannot run TypeScript, so this bundles the harness first.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { bundle } from './bundle.mjs';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

const folder = await mkdtemp(join(tmpdir(), 'tidemark-harness-'));
try {
  const harness = join(folder, 'main.mjs');
  await bundle(pathOf('main.ts'), harness);
  const { main } = await import(pathToFileURL(harness).href);
  process.exitCode = await main(process.argv.slice(2), pathOf('../../dist'));
} finally {
  await rm(folder, { recursive: true, force: true });
}
