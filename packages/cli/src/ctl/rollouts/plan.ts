import type { CallOptions } from '@tidemark/client';
import { SUPPORTED_TYPES } from '@tidemark/dns';
import { DEFAULT, type Flags } from '../context.ts';
import { usageError } from '../failure.ts';
import { parseOptionalSeconds } from '../values.ts';

export type RolloutBody = NonNullable<CallOptions<'startRollout'>['body']>;
export type RolloutPlan = Pick<RolloutBody, 'waves' | 'bake' | 'manual' | 'checks' | 'replace'>;

/** A final `=` and three digits is the status, so a path that ends so must be followed by one. */
const CHECK = /^(?<host>[^/:]+)?(?<path>\/.*?)(?:=(?<status>\d{3}))?$/s;
const RECORD = /^([^/:]+)\/([a-z][a-z0-9]*)$/i;

function parseCheck(text: string): NonNullable<RolloutPlan['checks']>[number] {
  const [, name, type = ''] = RECORD.exec(text) ?? [];
  // With a dot, the name could be a host, and only a type in capitals is then not a path.
  if (name && (!name.includes('.') || SUPPORTED_TYPES.includes(type))) return { name, type };
  const { host, path, status } = CHECK.exec(text)?.groups ?? {};
  if (path !== undefined)
    return { host, path, status: status === undefined ? undefined : Number(status) };
  throw usageError(
    `--check: write ${JSON.stringify(text)} like /health, /login=302, www.example.com/ or @/MX`,
  );
}

/** Null for a direct change. */
export function parseRolloutPlan(flags: Flags): RolloutPlan | null {
  const { rollout, bake, manual, check, replace } = flags;
  if (rollout === undefined) {
    if (bake === undefined && !manual && !check && !replace) return null;
    throw usageError('--bake, --manual, --check and --replace need --rollout.');
  }
  if (flags.now) throw usageError('--now skips the rollout, so it cannot go with --rollout.');
  return {
    waves: rollout === DEFAULT ? undefined : rollout.split(','),
    bake: parseOptionalSeconds('--bake', bake),
    manual,
    checks: check?.map(parseCheck),
    replace,
  };
}
