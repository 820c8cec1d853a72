import { dirname, resolve } from 'node:path';
import { parse } from 'yaml';
import { messageOf } from '../system/errors.ts';
import { readText } from '../system/files.ts';
import { SettingsError } from './settings.ts';

const PATH_SETTING = /^(state|dir|.+_(file|dir|socket))$/;

/** It looks like a space, but YAML takes it for a letter. Pasting from a web page brings it. */
function refuseNoBreakSpaces(lines: string[]): void {
  for (const [place, line] of lines.entries()) {
    const [code = ''] = line.split(/(?:^| )#/);
    if (!/^[\s-]*(?:\w+\s*:\s*)?[\u00a0\u202f]|[\u00a0\u202f] *$/.test(code)) continue;
    const [, key] = /^\s*(\w+)\s*:/.exec(code) ?? [];
    const where = `line ${place + 1}${key ? ` (${key})` : ''}`;
    throw new Error(`${where} has a no-break space; type an ordinary space in its place`);
  }
}

/** Reads YAML, and so JSON. A relative path in it is taken from the file's own folder. */
export async function readSettingsFile(path: string): Promise<Record<string, unknown>> {
  const anchorPaths = (key: unknown, value: unknown): unknown => {
    const isPath = PATH_SETTING.test(String(key)) && typeof value === 'string' && value !== '';
    return isPath ? resolve(dirname(path), value) : value;
  };
  let content: unknown;
  try {
    const lines = (await readText(path)).split(/\r\n?|\n/);
    refuseNoBreakSpaces(lines);
    content = parse(lines.join('\n'), anchorPaths);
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
