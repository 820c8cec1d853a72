import { randomBytes } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { secondaryConfig } from '@tidemark/agent';
import {
  freePort,
  type Program,
  type ServerDefinition,
  startServer,
  writePrivateFile,
} from '@tidemark/embedded';
import type { LocalStack } from '../server/local-stack.ts';
import { type DemoNode, startDemoAgent } from './fleet.ts';
import { LOOPBACK } from './origins.ts';

/** The folder's own path may need quoting, or be too long for Knot's control socket. */
const HERE = '/proc/self/cwd';

function knotWith(printed: string): ServerDefinition {
  return {
    title: 'Knot',
    readyLine: /server started/,
    url: ({ port }) => `dns://${LOOPBACK}:${port}`,
    async prepare({ program, folder, port }) {
      const own = `server:
  rundir: ${HERE}
  listen: ${LOOPBACK}@${port}
log:
  - target: stdout
    any: info
database:
  storage: ${HERE}
`;
      const storedHere = printed.replace('    master:', `    storage: ${HERE}\n    master:`);
      await writePrivateFile(join(folder, 'knot.conf'), own + storedHere);
      return { path: program.path, args: ['-c', 'knot.conf'], env: program.env, cwd: folder };
    },
  };
}

/** Runs a stock Knot as the node, with an agent as its hidden primary. Returns Knot's port. */
export async function startSecondary(
  stack: LocalStack,
  node: DemoNode,
  knot: Program,
  nameservers: string[],
): Promise<number> {
  const folder = join(stack.demoDir, node.name, 'knot');
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const key = { name: node.name, secret_file: join(folder, 'tsig.key') };
  await writePrivateFile(key.secret_file, randomBytes(32).toString('base64'));

  const port = await freePort();
  const primary = {
    listen: `${LOOPBACK}:${await freePort()}`,
    secondaries: [{ name: node.name, address: `${LOOPBACK}:${port}`, key }],
  };
  const { settings } = await startDemoAgent(stack, node, { nameservers, primary });
  const server = await startServer(
    knotWith(await secondaryConfig(settings, node.name, 'knot')),
    { program: knot, folder, storeDir: folder, port, durable: false },
    { signal: stack.signal, onCrash: (error) => console.error(error.message) },
  );
  stack.onStop(() => server.stop());
  return port;
}
