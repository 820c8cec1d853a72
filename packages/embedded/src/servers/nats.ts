import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { writePrivateFile } from '../files.ts';
import { LOOPBACK } from '../free-port.ts';
import type { Command } from '../processes/launch.ts';
import { type ServerDefinition, type ServerSettings, USER } from './definition.ts';

async function prepare(settings: ServerSettings): Promise<Command> {
  const { program, folder, storeDir, port, password } = settings;
  const lines = [
    `listen: "${LOOPBACK}:${port}"`,
    `authorization { user: "${USER}", password: "${password}" }`,
    'jetstream { store_dir: "data" }',
  ];
  await mkdir(storeDir, { recursive: true, mode: 0o700 });
  await writePrivateFile(join(folder, 'nats.conf'), `${lines.join('\n')}\n`);
  return { path: program.path, args: ['--config', 'nats.conf'], env: program.env, cwd: folder };
}

export const nats: ServerDefinition = {
  title: 'nats-server',
  readyLine: /Listening for client connections/,
  url: ({ port, password }) => `nats://${USER}:${password}@${LOOPBACK}:${port}`,
  prepare,
};
