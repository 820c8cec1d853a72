import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findPrograms, freePort } from '@tidemark/embedded';
import { expect, onTestFinished } from 'vitest';
import { temporaryFolder } from '../agent/folder-node.ts';
import { edgeClients } from '../edges/real-edge.ts';
import { eventually } from '../support/processes.ts';

/** A caching resolver on loopback that asks one edge, and refuses every name outside the zone. */
export async function startUnbound(zone: string, edgePort: number) {
  const { unbound } = await findPrograms(['unbound']);
  const [folder, port] = [temporaryFolder(), await freePort()];
  const config = `
    server:
      interface: 127.0.0.1@${port}
      outgoing-interface: 127.0.0.1
      directory: "${folder}"
      chroot: ""
      username: ""
      pidfile: ""
      use-syslog: no
      do-ip6: no
      do-not-query-localhost: no
      module-config: "iterator"
      local-zone: "." refuse
      local-zone: "${zone}." transparent
    stub-zone:
      name: "${zone}."
      stub-addr: 127.0.0.1@${edgePort}
  `;
  const file = join(folder, 'unbound.conf');
  writeFileSync(file, config);
  const child = spawn(unbound.path, ['-d', '-c', file], { env: unbound.env, stdio: 'ignore' });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  const { lookUp } = edgeClients(port, 0);
  await eventually(async () => expect(await lookUp('outside.example')).toBe('EREFUSED'));
  return { lookUp };
}
