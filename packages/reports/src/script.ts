import { readFileSync } from 'node:fs';
import { REDIS_KEYS, redisFailure } from '@tidemark/runtime';
import type { Redis } from 'ioredis';

export type RedisScript<Result> = (values: (string | number)[]) => Promise<Result>;
type ScriptName = 'record-polls' | 'read-reports' | 'record-gap' | 'forget-nodes';

function readScript(name: ScriptName | 'common'): string {
  return readFileSync(new URL(`./scripts/${name}.lua`, import.meta.url), 'utf8');
}

const KEYS = [
  REDIS_KEYS.recording,
  REDIS_KEYS.polls,
  REDIS_KEYS.heartbeats,
  REDIS_KEYS.reports,
  REDIS_KEYS.confirmations,
];

/** Binds a file of scripts/ to a connection. Every failure is a 503. */
export function defineReportScript<Result>(redis: Redis, name: ScriptName): RedisScript<Result> {
  redis.defineCommand(name, {
    lua: readScript('common') + readScript(name),
    numberOfKeys: KEYS.length,
  });
  const commands = redis as unknown as Record<ScriptName, RedisScript<Result>>;
  return async (values) => {
    try {
      return await commands[name]([...KEYS, ...values]);
    } catch (error) {
      throw redisFailure(error);
    }
  };
}
