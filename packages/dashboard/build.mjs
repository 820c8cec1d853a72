import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';

/** Writes the page and its assets, with a compressed copy beside each script and style sheet. */
export async function buildDashboard(outDir) {
  await build({
    root: fileURLToPath(new URL('.', import.meta.url)),
    configFile: false,
    logLevel: 'warn',
    build: {
      outDir,
      emptyOutDir: true,
      // The Content-Security-Policy allows no data: URLs.
      assetsInlineLimit: 0,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 800,
      // Libraries say "use client" for server components, which mean nothing here.
      rolldownOptions: {
        checks: { moduleLevelDirective: false },
        // The Unicode tables are large and seldom change, so they stay cached across releases.
        output: { codeSplitting: { groups: [{ name: 'unicode', test: /tr46/ }] } },
      },
      license: { fileName: 'licenses.md' },
    },
  });

  const assets = join(outDir, 'assets');
  for (const name of await readdir(assets)) {
    if (!/\.(js|css)$/.test(name)) continue;
    await writeFile(join(assets, `${name}.gz`), gzipSync(await readFile(join(assets, name))));
  }
}
