import { readFileSync } from 'node:fs';
import type { Redis } from 'ioredis';
import { unavailable } from '../http/problem.ts';

export type RedisScript<Result> = (values: (string | number)[]) => Promise<Result>;
type ScriptName = 'record-polls' | 'record-offer' | 'read-reports' | 'hold-lease';
type ScriptCommand = (values: (string | number)[]) => Promise<unknown>;

/** Binds a file of scripts/ to a connection and its keys. Every failure is a 503. */
export function defineScript<Result>(
  redis: Redis,
  name: ScriptName,
  keys: readonly string[],
): RedisScript<Result> {
  const lua = readFileSync(new URL(`./scripts/${name}.lua`, import.meta.url), 'utf8');
  redis.defineCommand(name, { lua, numberOfKeys: keys.length });
  const commands = redis as unknown as Record<ScriptName, ScriptCommand>;
  return async (values) => {
    try {
      return (await commands[name]([...keys, ...values])) as Result;
    } catch (error) {
      throw unavailable('Redis cannot be reached.', error);
    }
  };
}
