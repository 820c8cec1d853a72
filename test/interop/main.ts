// Runs this folder's suites and those of real edges and the browser in a network namespace that has only loopback,
// because ACME, DNS and cloud tools, and Chromium, default to public servers.
import { spawnSync } from 'node:child_process';
import { findPrograms } from '@tidemark/embedded';
import { fetchCondaPrograms } from '../support/conda.ts';
import { fetchTestPrograms } from '../support/global-setup.ts';

const PROGRAMS = [
  'certbot',
  'certbot-rfc2136',
  'certbot-route53',
  'dnssec-keygen',
  'dnssec-verify',
  'haproxy',
  'ip',
  'kdig',
  'knotd',
  'ldns-verify-zone',
  'lego',
  'named',
  'named-checkzone',
  'nsupdate',
  'pdns_server',
  'pebble',
  'promtool',
  'sqlite3',
  'unbound',
] as const;

// Nothing can be downloaded from inside.
await fetchTestPrograms();
fetchCondaPrograms();
const { ip } = await findPrograms(PROGRAMS, { onProgress: console.error });

// Other users keep their own id, since Postgres refuses to run as root.
const asUser = process.getuid() === 0 ? [] : ['--map-current-user', '--keep-caps'];
const script = `
  LD_LIBRARY_PATH="$2" "$1" link set lo up && shift 2 &&
  exec vitest run --config test/interop/vitest.config.ts "$@"`;
const args = [ip.path, ip.env.LD_LIBRARY_PATH ?? '', ...process.argv.slice(2)];
const { status, error } = spawnSync(
  'unshare',
  ['--net', ...asUser, 'sh', '-c', script, 'sh', ...args],
  { stdio: 'inherit' },
);
if (error) console.error(`These suites need Linux and its unshare command: ${error.message}`);
process.exit(status ?? 1);
