import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startAgent } from '@tidemark/agent';
import { findPrograms, freePort } from '@tidemark/embedded';
import { expect, onTestFinished, test } from 'vitest';
import { folderNode } from '../agent/folder-node.ts';
import { edgeClients, site, withAddress } from '../edges/real-edge.ts';
import { eventually } from '../support/processes.ts';

const ZONE_FILES = { format: 'zone', nameservers: ['ns.example.net'] } as const;

/** On loopback, and with everything off that would reach another server. */
async function startBind(root: string, zoneFile: string) {
  const [{ named }, port] = [await findPrograms(['named']), await freePort()];
  const config = `
    options {
      directory "${root}"; pid-file none; session-keyfile none;
      listen-on port ${port} { 127.0.0.1; }; listen-on-v6 { none; };
      recursion no; notify no; dnssec-validation no;
    };
    controls { };
    zone "a.example" { type primary; file "${zoneFile}"; };`;
  const file = join(root, 'named.conf');
  writeFileSync(file, config);
  const child = spawn(named.path, ['-g', '-n', '1', '-c', file], { env: named.env });
  let log = '';
  child.stderr.on('data', (piece) => (log += piece));
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  await eventually(() => expect(log).toMatch(/ running$/m));
  return { port, reload: `kill -HUP ${child.pid}` };
}

test('a zone that BIND does not load is refused, although the reload succeeds', async () => {
  const node = await folderNode();
  const { port, reload } = await startBind(node.root, join(node.dir, 'a.example.zone'));
  const { lookUp } = edgeClients(port, 0);
  node.start({ ...ZONE_FILES, reload, dns_address: `127.0.0.1:${port}` });

  const good = withAddress(site('a.example', null), '192.0.2.1');
  expect(await node.gateway.confirmed([good])).toMatchObject({ rejected: [] });
  expect(await lookUp('www.a.example')).toBe('192.0.2.1');

  const bad = withAddress(good, '192.0.2.2', 'my_host');
  const reason = expect.stringContaining('has not loaded serial');
  expect(await node.gateway.confirmed([bad])).toMatchObject({
    rejected: [{ version: bad.version, serving_version: good.version, reason, role: 'dns' }],
    roles: ['dns'],
    evidence: 'served',
  });

  const mended = { ...withAddress(good, '192.0.2.3'), version: bad.version + 1 };
  expect(await node.gateway.confirmed([mended])).toMatchObject({ rejected: [] });
  expect(await lookUp('www.a.example')).toBe('192.0.2.3');
  // It is still in BIND's own configuration.
  expect((await node.gateway.confirmed([])).rejected[0].reason).toContain('still answers');
});

test('an agent that could not tell does not start', async () => {
  const { gateway, dir } = await folderNode();
  const start = async () =>
    startAgent({ url: gateway.url, token: 't', dir, ...ZONE_FILES, reload: 'true' }).done;
  await expect(start()).rejects.toThrow(/dns_address.*verify/);
});

test('commands get the serial that is in the file', async () => {
  const node = await folderNode();
  const seen = join(node.root, 'serials');
  const command = `grep -q " $TIDEMARK_SERIAL " "$1" && echo "$TIDEMARK_SERIAL" >> '${seen}'`;
  node.start({ ...ZONE_FILES, check: command, reload: 'true', verify: command });
  await node.gateway.confirmed([{ ...site('a.example', null), serial: 1_798_000_000 }]);
  expect(readFileSync(seen, 'utf8')).toMatch(/^(1798000000\n){2}/);
});
