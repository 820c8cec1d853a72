import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { parse } from 'yaml';
import { messageOf } from '../system/errors.ts';
import { SettingsError } from './settings.ts';

const PATH_SETTING = /^(state|dir|.+_(file|dir|socket))$/;

/** UTF-8, or UTF-16 with a byte-order mark as Windows tools write it. The mark is dropped. */
export function decodeText(bytes: Buffer): string {
  const mark = bytes.subarray(0, 2).toString('hex');
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[mark] ?? 'utf-8';
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}

/** Reads YAML, and so JSON. A relative path in it is taken from the file's own folder. */
export async function readSettingsFile(path: string): Promise<Record<string, unknown>> {
  const anchorPaths = (key: unknown, value: unknown): unknown => {
    const isPath = PATH_SETTING.test(String(key)) && typeof value === 'string' && value !== '';
    return isPath ? resolve(dirname(path), value) : value;
  };
  let content: unknown;
  try {
    content = parse(decodeText(await readFile(path)).replace(/\r\n?/g, '\n'), anchorPaths);
  } catch (error) {
    // Only the first line: the rest quotes the file, which may hold the token.
    throw new SettingsError(`${path}: ${messageOf(error).split(/:?\n/)[0]}`);
  }
  if (typeof content !== 'object' || content === null || Array.isArray(content)) {
    throw new SettingsError(
      `${path}: must hold settings, one "name: value" a line; comments start with #`,
    );
  }
  return { ...content };
}
