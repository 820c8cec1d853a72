// Installs the workspace on a machine that has only Node and npm. Does nothing when it is current.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

// The newest major that runs on Node 20.
const PNPM = 'pnpm@10.34.9';
const PNPM_ARGUMENTS = [
  'install',
  '--frozen-lockfile',
  // No dependency needs its scripts, and our own `prepare` leads back here.
  '--ignore-scripts',
  '--config.confirmModulesPurge=false',
];
/** What the npm command that called us was told, and must not pass on: `--silent` hides errors too. */
const CALLERS_SETTINGS =
  /^npm_config_(global|location|omit|only|production|dry_run|loglevel)$|^NODE_ENV$/i;
const root = new URL('..', import.meta.url);

function isCurrent() {
  const installedLockfile = new URL('node_modules/.pnpm/lock.yaml', root);
  if (!existsSync(installedLockfile)) return false;
  return readFileSync(installedLockfile).equals(readFileSync(new URL('pnpm-lock.yaml', root)));
}

// `npm install` leaves this file, beside versions that our lockfile did not choose.
if (existsSync(new URL('node_modules/.package-lock.json', root))) {
  rmSync(new URL('node_modules', root), { recursive: true });
}

// With no lockfile, `npm install` would start from pnpm's links, and spend minutes on the
// development dependencies of every package behind them. Git ignores this file.
const npmLockfile = new URL('package-lock.json', root);
if (!existsSync(npmLockfile)) writeFileSync(npmLockfile, '{"lockfileVersion":3,"packages":{}}\n');

if (!isCurrent()) {
  console.error('Installing dependencies…');
  const settings = Object.entries(process.env).filter(([name]) => !CALLERS_SETTINGS.test(name));
  const { status, error } = spawnSync('npx', ['--yes', PNPM, ...PNPM_ARGUMENTS], {
    cwd: fileURLToPath(root),
    env: Object.fromEntries(settings),
    // Standard output belongs to whoever called us: `npm pack` prints the tarball's name there.
    stdio: ['ignore', process.stderr, process.stderr],
  });
  if (error) console.error(`Could not run npx: ${error.message}`);
  process.exitCode = status ?? 1;
}
