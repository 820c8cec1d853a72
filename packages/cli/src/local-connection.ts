import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { CommandError } from './exit.ts';

const REQUIRED_FIELDS = [
  'url',
  'operator_token',
  'org',
  'token', // A write token of `org`.
  'database_url',
  'redis_url',
  'nats_url',
] as const;

/** What `tidemark up` writes once it is ready, so that other commands on the machine find it. */
export interface LocalConnection extends Record<(typeof REQUIRED_FIELDS)[number], string> {
  /** Written by `tidemark demo --real`. */
  edges?: { name: string; dns_port: number; http_port: number; https_port: number }[];
}

export function defaultDataDir(): string {
  const { env } = process;
  if (env.TIDEMARK_DATA) return resolve(env.TIDEMARK_DATA);
  // The XDG specification says to ignore a relative path.
  const xdgDataHome = env.XDG_DATA_HOME ?? '';
  const dataHome = isAbsolute(xdgDataHome) ? xdgDataHome : join(homedir(), '.local', 'share');
  return join(dataHome, 'tidemark');
}

export function connectionPath(dataDir: string): string {
  return join(dataDir, 'connection.json');
}

export function describeMissingConnection(): string {
  return `There is no ${connectionPath(defaultDataDir())}; TIDEMARK_DATA names another folder.`;
}

/** Null when `tidemark up` has left no file in the data folder. */
export async function readLocalConnection(): Promise<LocalConnection | null> {
  const path = connectionPath(defaultDataDir());
  try {
    const connection: Partial<LocalConnection> | null = JSON.parse(await readFile(path, 'utf8'));
    const missing = REQUIRED_FIELDS.find((field) => typeof connection?.[field] !== 'string');
    if (missing !== undefined) throw new Error(`it has no "${missing}"`);
    return connection as LocalConnection;
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if ('code' in error && error.code === 'ENOENT') return null;
    // A syntax error's message quotes the file, which holds secrets.
    const cause = error instanceof SyntaxError ? 'it is not JSON' : error.message;
    throw new CommandError(`Cannot use ${path}: ${cause}`);
  }
}
