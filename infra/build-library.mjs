// Builds what the package exports: `tidemark`, `tidemark/client` and `tidemark/events`.
import { execFile } from 'node:child_process';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, posix, relative, sep } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';

const TYPES = 'dist/types';

async function bundle() {
  const { dependencies } = JSON.parse(await readFile('package.json', 'utf8'));
  await build({
    entryPoints: {
      client: 'packages/client/src/public.ts',
      events: 'packages/events/src/index.ts',
    },
    outdir: 'dist/library',
    bundle: true,
    splitting: true,
    format: 'esm',
    // The client also runs in browsers.
    platform: 'neutral',
    target: 'es2023',
    external: ['node:*', ...Object.keys(dependencies)],
    logLevel: 'warning',
  });
}

/** Outside the checkout there are no @tidemark/* packages and no .ts files. */
async function relinkDeclarations(file) {
  const toTypes = relative(dirname(file), TYPES).replaceAll(sep, posix.sep);
  const text = (await readFile(file, 'utf8'))
    .replace(/(['"])@tidemark\/([\w-]+)\1/g, `'${toTypes}/$2/src/index.js'`)
    .replace(/(['"])(\.[^'"\s]*)\.ts\1/g, "'$2.js'");
  await writeFile(file, text);
}

async function declareTypes() {
  const tsc = ['node_modules/typescript/bin/tsc', '--project', 'infra/tsconfig.library.json'];
  await promisify(execFile)(process.execPath, tsc);
  const names = await readdir(TYPES, { recursive: true });
  const files = names.filter((name) => name.endsWith('.d.ts')).map((name) => join(TYPES, name));
  await Promise.all(files.map(relinkDeclarations));
}

export async function buildLibrary() {
  await Promise.all([bundle(), declareTypes()]);
}
