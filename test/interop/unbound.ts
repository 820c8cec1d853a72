import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findPrograms, freePort } from '@tidemark/embedded';
import { expect, onTestFinished } from 'vitest';
import { edgeClients } from '../edges/real-edge.ts';
import { Daemons } from '../operations/support/daemons.ts';

/** It refuses every name that `lines` does not open. */
export async function runUnbound(daemons: Daemons, port: number, lines: string) {
  const { unbound } = await findPrograms(['unbound']);
  const folder = await daemons.folder();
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
      verbosity: 1
      local-zone: "." refuse
      ${lines}
  `;
  writeFileSync(join(folder, 'unbound.conf'), config);
  return daemons.start(unbound, ['-d', '-c', 'unbound.conf'], folder, /start of service/);
}

/** A caching resolver that asks one edge. */
export async function startUnbound(zone: string, edgePort: number) {
  const [daemons, port] = [new Daemons(), await freePort()];
  onTestFinished(() => daemons.stop());
  const lines = `
      module-config: "iterator"
      local-zone: "${zone}." transparent
    stub-zone:
      name: "${zone}."
      stub-addr: 127.0.0.1@${edgePort}`;
  await runUnbound(daemons, port, lines);
  const { lookUp } = edgeClients(port, 0);
  expect(await lookUp('outside.example')).toBe('EREFUSED');
  return { lookUp };
}
