// Runs clients.ts in a network namespace that has only loopback, because ACME clients default to a
// public CA and public resolvers.
import { spawnSync } from 'node:child_process';
import { findPrograms } from '@tidemark/embedded';
import { fetchServerPrograms } from '../support/embedded.ts';

const DEBIAN_PACKAGES = {
  lego: 'lego certbot',
  certbot: 'lego certbot',
  curl: 'curl',
  ip: 'iproute2',
  unshare: 'util-linux',
};

for (const [program, packages] of Object.entries(DEBIAN_PACKAGES)) {
  if (spawnSync('/bin/sh', ['-c', `command -v ${program}`]).status === 0) continue;
  console.error(`${program} is missing. Install it with: apt-get install ${packages}`);
  process.exit(1);
}

// Nothing can be downloaded from inside.
const onProgress = (message: string) => console.error(message);
await findPrograms(['nsd', 'pebble'], { onProgress });
await fetchServerPrograms({ onProgress });

// Other users keep their own id, since Postgres refuses to run as root.
const asUser = process.getuid() === 0 ? [] : ['--map-current-user', '--keep-caps'];
const script =
  'ip link set lo up && exec vitest run --config test/acme-clients/vitest.config.ts "$@"';
const { status } = spawnSync(
  'unshare',
  ['--net', ...asUser, 'sh', '-c', script, 'sh', ...process.argv.slice(2)],
  { stdio: 'inherit' },
);
process.exit(status ?? 1);
