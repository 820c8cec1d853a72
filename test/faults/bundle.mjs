import { build } from 'esbuild';

// Bundled CommonJS libraries still call require() for Node's own modules.
const REQUIRE_SHIM = `import { createRequire as createBundleRequire } from 'node:module';
const require = createBundleRequire(import.meta.url);`;

/** Makes one runnable file of a TypeScript entry point. */
export function bundle(entryPoint, outfile, plugins = []) {
  return build({
    entryPoints: [entryPoint],
    outfile,
    plugins,
    bundle: true,
    format: 'esm',
    platform: 'node',
    external: ['pg-native'],
    banner: { js: REQUIRE_SHIM },
    logLevel: 'warning',
  });
}
