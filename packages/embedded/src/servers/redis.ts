import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { writePrivateFile } from '../files.ts';
import { LOOPBACK } from '../free-port.ts';
import type { Command } from '../processes/launch.ts';
import type { ServerDefinition, ServerSettings } from './definition.ts';

async function prepare(settings: ServerSettings): Promise<Command> {
  const { program, folder, storeDir, port, password, durable } = settings;
  const lines = [
    `bind ${LOOPBACK}`,
    `port ${port}`,
    `requirepass ${password}`,
    'dir data',
    'save ""',
    'appendonly yes',
    `appendfsync ${durable ? 'everysec' : 'no'}`,
    // A crash can cut the last command short.
    'aof-load-truncated yes',
  ];
  await mkdir(storeDir, { recursive: true, mode: 0o700 });
  await writePrivateFile(join(folder, 'redis.conf'), `${lines.join('\n')}\n`);
  return { path: program.path, args: ['redis.conf'], env: program.env, cwd: folder };
}

export const redis: ServerDefinition = {
  title: 'Redis',
  readyLine: /Ready to accept connections/,
  url: ({ port, password }) => `redis://:${password}@${LOOPBACK}:${port}`,
  prepare,
};
