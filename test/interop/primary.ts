import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tsigKey } from '@tidemark/dns-transport';
import { freePort } from '@tidemark/embedded';
import type { Daemons } from '../operations/support/daemons.ts';
import { runCommand, startCommand } from '../support/processes.ts';
import type { Stack } from '../support/stack.ts';
import { type Kind, startStockServer } from './stock-servers.ts';

/** The built agent as the hidden primary of stock servers, which join a pool as `<pool>-<place>`. */
export async function preparePrimary(
  stack: Stack,
  daemons: Daemons,
  pool: string,
  kinds: Kind[],
  more = {},
) {
  const folder = await daemons.folder();
  const port = await freePort();
  const secondaries = [];
  for (const [place, kind] of kinds.entries()) {
    const [name, secret] = [`${pool}-${place}`, randomBytes(32).toString('base64')];
    writeFileSync(join(folder, `${name}.key`), `${secret}\n`);
    secondaries.push({
      name,
      kind,
      port: await freePort(),
      key: tsigKey(name, 'hmac-sha256', secret),
    });
  }
  const { token } = await stack.operator.call('createJoinToken', {
    body: { pool, expires_in: '1h' },
  });
  const primary = {
    listen: `127.0.0.1:${port}`,
    secondaries: secondaries.map((each) => ({
      name: each.name,
      address: `127.0.0.1:${each.port}`,
      key: { name: each.name, secret_file: `${each.name}.key` },
    })),
  };
  const config = join(folder, 'agent.json');
  const settings = { url: stack.url, token, join: true, state: 'state', primary, ...more };
  writeFileSync(config, JSON.stringify(settings));

  const servers = [];
  for (const secondary of secondaries) {
    const { stdout } = await runCommand([
      'agent',
      'secondary-config',
      secondary.name,
      '--for',
      secondary.kind,
      '--config',
      config,
    ]);
    servers.push({
      ...secondary,
      ...(await startStockServer(daemons, secondary.kind, stdout, secondary.port)),
    });
  }
  function startAgent() {
    const agent = startCommand(['agent', '--config', config]);
    daemons.onStop(() => agent.stop('SIGKILL'));
    return agent;
  }
  return { port, folder, config, servers, startAgent };
}
