// Installs the workspace on a machine that has only Node and npm. Does nothing when it is current.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

// The newest major that runs on Node 20.
const PNPM = 'pnpm@10.34.9';
const root = new URL('..', import.meta.url);

function isCurrent() {
  const installedLockfile = new URL('node_modules/.pnpm/lock.yaml', root);
  if (!existsSync(installedLockfile)) return false;
  return readFileSync(installedLockfile).equals(readFileSync(new URL('pnpm-lock.yaml', root)));
}

if (!isCurrent()) {
  console.error('Installing dependencies…');
  const pnpmArguments = ['install', '--frozen-lockfile', '--config.confirmModulesPurge=false'];
  const { status, error } = spawnSync('npx', ['--yes', PNPM, ...pnpmArguments], {
    cwd: fileURLToPath(root),
    // Standard output belongs to whoever called us: `npm pack` prints the tarball's name there.
    stdio: ['ignore', process.stderr, process.stderr],
  });
  if (error) console.error(`Could not run npx: ${error.message}`);
  process.exitCode = status ?? 1;
}
