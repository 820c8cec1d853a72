// The `prepare` script: builds dist/ for `npm pack` and for an install from git.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const { env } = process;
// npm 10 runs `prepare` on `npm pack --ignore-scripts` all the same.
const scriptsAreOff = env.npm_config_ignore_scripts === 'true';
const isPnpmInstall = env.npm_config_user_agent?.startsWith('pnpm/') && env.npm_command !== 'pack';
// npm would link the command to a temporary clone, delete the clone, and report success.
const isGlobalFromGit = env.npm_config_global === 'true' && env._PACOTE_NO_PREPARE_ !== undefined;

function run(script) {
  const path = fileURLToPath(new URL(script, import.meta.url));
  const { status } = spawnSync(process.execPath, [path], {
    stdio: ['ignore', process.stderr, process.stderr],
  });
  if (status !== 0) process.exit(status ?? 1);
}

if (isGlobalFromGit) {
  console.error(
    'npm cannot install tidemark globally from git. Run `npm pack` in a clone, ' +
      'then `npm install -g` with the tarball.',
  );
  process.exitCode = 1;
} else if (!scriptsAreOff && !isPnpmInstall) {
  run('bootstrap.mjs');
  run('build.mjs');
}
