import { readFileSync } from 'node:fs';
import type { Redis } from 'ioredis';
import { redisFailure } from '../stores/redis.ts';
import { REPORT_KEYS } from './keys.ts';

export type RedisScript<Result> = (values: (string | number)[]) => Promise<Result>;
type ReportScriptName = 'record-polls' | 'read-reports' | 'record-gap' | 'forget-nodes';
type ScriptName = ReportScriptName | 'hold-lease';

function readScript(name: ScriptName | 'common'): string {
  return readFileSync(new URL(`./scripts/${name}.lua`, import.meta.url), 'utf8');
}

/** Binds a file of scripts/ to a connection and its keys. Every failure is a 503. */
export function defineScript<Result>(
  redis: Redis,
  name: ScriptName,
  keys: readonly string[],
  preamble = '',
): RedisScript<Result> {
  redis.defineCommand(name, { lua: preamble + readScript(name), numberOfKeys: keys.length });
  const commands = redis as unknown as Record<ScriptName, RedisScript<Result>>;
  return async (values) => {
    try {
      return await commands[name]([...keys, ...values]);
    } catch (error) {
      throw redisFailure(error);
    }
  };
}

export function defineReportScript<Result>(
  redis: Redis,
  name: ReportScriptName,
): RedisScript<Result> {
  return defineScript(redis, name, REPORT_KEYS, readScript('common'));
}
