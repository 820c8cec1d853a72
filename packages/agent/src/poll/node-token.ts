import { join } from 'node:path';
import { type Settings, SettingsError } from '../settings/settings.ts';
import { readText } from '../system/files.ts';

type TokenSource = Pick<Settings, 'token' | 'token_file'>;

export function joinedTokenPath(settings: Settings): string {
  return join(settings.state, 'node-token');
}

export async function readToken({ token, token_file }: TokenSource): Promise<string> {
  let text: string;
  if (token !== undefined) text = token;
  else if (token_file !== undefined) text = await readText(token_file);
  else throw new SettingsError('a token is needed: give --token, --token-file or TIDEMARK_TOKEN');

  const word = text.trim();
  if (!/^[\x21-\x7e]+$/.test(word)) {
    throw new Error(`${token_file ?? 'the token'} must be one word of visible ASCII characters`);
  }
  return word;
}

/** The node's own token. One that is kept in a file can be rotated under a running agent. */
export class NodeToken {
  value: string;
  readonly #file: string | undefined;

  constructor(value: string, file: string | undefined) {
    this.value = value;
    this.#file = file;
  }

  static async read(source: TokenSource): Promise<NodeToken> {
    return new NodeToken(await readToken(source), source.token_file);
  }

  /** Keeps the old token while the file is missing or half written. */
  async refresh(): Promise<void> {
    if (this.#file === undefined) return;
    this.value = await readToken({ token_file: this.#file }).catch(() => this.value);
  }
}
