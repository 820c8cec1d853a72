import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { NsdSettings } from '../../settings/servers.ts';
import { prepareFolder, writeAtomically } from '../../system/files.ts';
import { chownToUser, unprivilegedUser } from '../server-user.ts';

export const NSD_ARGS = ['-d', '-c', 'nsd.conf'];
export const OWN_CONTROL_SOCKET = 'control.sock';

/**
 * Writes what a supervised NSD starts from. Every path is relative to its working folder, so the
 * folder's own path may be long, hold any character, or be closed to the user that NSD runs as.
 */
export async function prepareOwnNsd(
  folder: string,
  settings: NsdSettings,
  zones: string[],
): Promise<void> {
  const user = unprivilegedUser(settings.user);
  const addresses = settings.listen.map(({ host, port }) => `  ip-address: ${host}@${port}`);
  const config = `server:
${addresses.join('\n')}
  username: "${user ?? ''}"
  server-count: ${settings.workers}
  zonesdir: ""
  database: ""
  pidfile: ""
  zonelistfile: "run/zone.list"
  xfrdfile: ""
  xfrdir: "run"
  hide-version: yes
remote-control:
  control-enable: yes
  control-interface: "/proc/self/cwd/${OWN_CONTROL_SOCKET}"
pattern:
  name: "${settings.pattern}"
  zonefile: "zones/%s"
${settings.include_file ? `include: "${settings.include_file}"\n` : ''}`;
  await writeAtomically(join(folder, 'nsd.conf'), config);

  const run = join(folder, 'run');
  await rm(run, { recursive: true, force: true });
  await prepareFolder(run);
  const entries = zones.map((name) => `add ${name} ${settings.pattern}\n`);
  await writeAtomically(
    join(run, 'zone.list'),
    `# NSD zone list\n# name pattern\n${entries.join('')}`,
  );
  await chownToUser([run, join(run, 'zone.list')], user);
}
