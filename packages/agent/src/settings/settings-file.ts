import { dirname, resolve } from 'node:path';
import { parse } from 'yaml';
import { messageOf } from '../system/errors.ts';
import { readText } from '../system/files.ts';
import { SettingsError } from './settings.ts';

const PATH_SETTING = /^(state|dir|.+_(file|dir|socket))$/;

/** Reads YAML, and so JSON. A relative path in it is taken from the file's own folder. */
export async function readSettingsFile(path: string): Promise<Record<string, unknown>> {
  const anchorPaths = (key: unknown, value: unknown): unknown => {
    const isPath = PATH_SETTING.test(String(key)) && typeof value === 'string' && value !== '';
    return isPath ? resolve(dirname(path), value) : value;
  };
  let content: unknown;
  try {
    const text = await readText(path);
    content = parse(text.replace(/\r\n?/g, '\n'), anchorPaths);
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
