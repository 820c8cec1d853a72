// Postgres, Redis and a folder, to text and back, in forms that no server version is tied to.
import { execFile } from 'node:child_process';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import { REDIS_KEYS } from '@tidemark/runtime';
import type { Redis } from 'ioredis';
import { withRedis } from '../../support/embedded-clients.ts';

type RedisCommand = [name: string, ...values: string[]];

/** Comments, psql's own commands and session settings, which differ between versions. */
const PREAMBLE = /^(--|\\|SET |SELECT pg_catalog\.set_config|$)/;
/** These describe running replicas or the status stream, and a fixture starts with neither. */
const LEFT_OUT: string[] = [
  REDIS_KEYS.publisherLease,
  REDIS_KEYS.rolloutsLease,
  REDIS_KEYS.publisherCheckpoint,
];

export async function dumpDatabase(url: string) {
  const flags = ['--inserts', '--no-owner', '--no-privileges', '--dbname', url];
  const { stdout } = await promisify(execFile)('pg_dump', flags);
  const lines = stdout.split('\n').filter((line) => !PREAMBLE.test(line));
  return `${lines.join('\n')}\n`;
}

async function commandsToMake(redis: Redis, key: string): Promise<RedisCommand[]> {
  const type = await redis.type(key);
  switch (type) {
    case 'hash': {
      const fields = await redis.hgetall(key);
      // It names the Redis process that holds the data, and a fixture is loaded into another.
      if (key === REDIS_KEYS.recording) delete fields.server;
      return Object.entries(fields).map((field) => ['HSET', key, ...field]);
    }
    case 'zset':
      return Promise.all(
        (await redis.zrange(key, '0', '-1')).map(async (member) => {
          return ['ZADD', key, String(await redis.zscore(key, member)), member];
        }),
      );
    case 'stream':
      return (await redis.xrange(key, '-', '+')).map(([id, rest]) => ['XADD', key, id, ...rest]);
    default:
      throw new Error(`${key} is a ${type}, which cannot be dumped yet.`);
  }
}

export function dumpRedis(url: string) {
  return withRedis(url, async (redis) => {
    const commands: RedisCommand[] = [];
    for (const key of (await redis.keys('*')).sort()) {
      if (!LEFT_OUT.includes(key)) commands.push(...(await commandsToMake(redis, key)));
    }
    return commands;
  });
}

export function restoreRedis(url: string, commands: RedisCommand[]) {
  return withRedis(url, async (redis) => {
    for (const command of commands) await redis.call(...command);
  });
}

/** As strings in JSON, the files are safe from formatters, which would break their checksum. */
export async function dumpFolder(folder: string) {
  const files: Record<string, string> = {};
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files[relative(folder, path)] = await readFile(path, 'utf8');
  }
  return files;
}

export async function restoreFolder(folder: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
}
