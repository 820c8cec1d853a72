import type { WaitOptions } from '@tidemark/client';
import {
  checkInput,
  DurationMs,
  NodeRole,
  PoolName,
  parseDurationMs,
  Reason,
  type Schema,
  Version,
} from '@tidemark/contracts';
import { DEFAULT, DEFAULT_WAIT, type Flags } from './context.ts';
import { usageError } from './failure.ts';

export interface WaitSettings
  extends Pick<WaitOptions, 'timeoutMs' | 'ignoreOffline' | 'failFast' | 'role' | 'pool'> {
  verify?: boolean;
  /** Name every node, however large the fleet. */
  all?: boolean;
}

export function parseWith<Value>(
  schema: Schema<Value>,
  name: string,
  given: string | number,
): Value {
  return parseNamed(schema, `${name} ${JSON.stringify(given)}`, given);
}

/** Its error does not quote the value, which may be long, or in the message already. */
function parseNamed<Value>(schema: Schema<Value>, name: string, given: unknown): Value {
  const checked = checkInput(schema, given, name);
  if (checked.errors) throw usageError(`${name}: ${checked.errors[0]?.message}`);
  return checked.value;
}

export function parseOptional<Value>(
  schema: Schema<Value>,
  name: string,
  text: string | undefined,
): Value | undefined {
  return text === undefined ? undefined : parseWith(schema, name, text);
}

export function parseDuration(name: string, text: string): number {
  return parseNamed(DurationMs, name, text);
}

export function parseOptionalSeconds(name: string, text: string | undefined): number | undefined {
  return text === undefined ? undefined : parseDuration(name, text) / 1000;
}

export function parsePositiveInteger(name: string, text: string): number {
  if (/^\d+$/.test(text) && Version.safeParse(Number(text)).success) return Number(text);
  throw usageError(`${name}: ${JSON.stringify(text)} is not a whole number from 1 to 2147483647`);
}

export function parseVersionFlag({ version }: Flags): number | undefined {
  return version === undefined ? undefined : parsePositiveInteger('--version', version);
}

export function parseIfVersion({ ifVersion }: Flags): number | undefined {
  return ifVersion === undefined ? undefined : parsePositiveInteger('--if-version', ifVersion);
}

export function parsePools(name: string, text: string): string[] {
  if (text === '') return [];
  return text.split(',').map((pool) => parseWith(PoolName, name, pool.trim()));
}

/** Splits at the last slash: classless reverse names such as `0/25` have one of their own. */
export function parseRecordKey(text: string): { name: string; type: string } {
  const [, name, type] = /^(.+)\/([a-z][a-z0-9]*)$/i.exec(text) ?? [];
  if (name !== undefined && type !== undefined) return { name, type };
  throw usageError(
    `${JSON.stringify(text)} is not name/TYPE; write it like www/A, or @/MX for the apex`,
  );
}

export function parseScope({ role, pool }: Flags): Pick<WaitSettings, 'role' | 'pool'> {
  return {
    role: parseOptional(NodeRole, '--role', role),
    pool: parseOptional(PoolName, '--pool', pool),
  };
}

export function parseWaitFlags(flags: Flags): Omit<WaitSettings, 'timeoutMs'> {
  const { ignoreOffline, failFast, verify, all } = flags;
  return { ignoreOffline, failFast, verify, all, ...parseScope(flags) };
}

export function parseChangeSettings(flags: Flags): { reason?: string; wait: WaitSettings | null } {
  const { reason, wait, ignoreOffline, failFast, verify, role, pool } = flags;
  // `--reason $UNSET --wait` would otherwise succeed without having waited.
  if (reason !== undefined && /^(-y|--[a-z-]+(=\S*)?)$/.test(reason)) {
    throw usageError('--reason needs a text, but an option follows it.');
  }
  parseNamed(Reason.optional(), '--reason', reason);

  if (wait === undefined) {
    if (ignoreOffline || failFast)
      throw usageError('--ignore-offline and --fail-fast need --wait.');
    if (role ?? pool) throw usageError('--role and --pool need --wait.');
    if (verify) throw usageError('--verify needs --wait.');
    return { reason, wait: null };
  }
  if (flags.dryRun)
    throw usageError('--dry-run changes nothing, so there is nothing to --wait for.');
  const timeoutMs = parseDuration('--wait', wait === DEFAULT ? DEFAULT_WAIT : wait);
  return { reason, wait: { timeoutMs, ...parseWaitFlags(flags) } };
}

/** Arguments of the form `key=value`. */
export class Assignments<Key extends string> {
  readonly #values = new Map<string, string[]>();

  constructor(args: string[], keys: readonly Key[]) {
    for (const key of keys) this.#values.set(key, []);
    for (const arg of args) {
      const [key = '', ...valueParts] = arg.split('=');
      const values = this.#values.get(key);
      if (values === undefined || valueParts.length === 0) throw unknownAssignment(arg, keys);
      values.push(valueParts.join('='));
    }
  }

  all(key: Key): string[] {
    return this.#values.get(key) ?? [];
  }

  single(key: Key): string | undefined {
    const values = this.all(key);
    if (values.length > 1) throw usageError(`${key}= is given more than once.`);
    return values[0];
  }
}

function unknownAssignment(arg: string, keys: readonly string[]): Error {
  const expected = keys.map((key) => `${key}=…`).join(', ');
  let hint = '';
  if (/^[\d,%]*[,%][\d,%]*$/.test(arg)) hint = `\nFor waves, write --rollout=${arg}.`;
  else if (parseDurationMs(arg) !== null) hint = `\nFor a time limit, write --wait=${arg}.`;
  return usageError(`${JSON.stringify(arg)} is not one of: ${expected}${hint}`);
}
