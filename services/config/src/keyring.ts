import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { ProblemError } from '@tidemark/runtime';
import type { Queries } from './database/database.ts';

const CIPHER = 'aes-256-gcm';
const IV_BYTES = 12;
const TAG_BYTES = 16;
const ROWS_PER_ROUND = 500;

/** Each has a column `private_key`. */
export const TABLES_WITH_KEYS = ['certificates', 'issuances', 'acme_accounts', 'dnssec_keys'];

function derive(secret: string, purpose: string, bytes: number): Buffer {
  return Buffer.from(hkdfSync('sha256', secret, '', `tidemark ${purpose}`, bytes));
}

/** Encrypts private keys and the secrets of webhooks and signing tokens under the first secret, and decrypts them under any. */
export class Keyring {
  /** By an id that goes in front of what each has encrypted. */
  readonly #keys: Map<string, Buffer>;
  readonly #secrets: string[];

  constructor(secrets: string[]) {
    this.#secrets = secrets;
    this.#keys = new Map(
      secrets.map((secret) => [
        derive(secret, 'id', 4).toString('hex'),
        derive(secret, 'keys', 32),
      ]),
    );
  }

  get ids(): string[] {
    return [...this.#keys.keys()];
  }

  get currentId(): string | undefined {
    return this.ids[0];
  }

  encrypt(text: string): string {
    const id = this.currentId ?? '';
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv(CIPHER, this.#keyOf(id), iv);
    const encrypted = Buffer.concat([cipher.update(text), cipher.final()]);
    return `${id}.${Buffer.concat([iv, cipher.getAuthTag(), encrypted]).toString('base64')}`;
  }

  /** 32 bytes for this purpose from each secret, the first one's first. */
  derive(purpose: string): Buffer[] {
    this.#keyOf(this.currentId ?? '');
    return this.#secrets.map((secret) => derive(secret, purpose, 32));
  }

  canDecrypt(stored: string): boolean {
    return this.#keys.has(stored.split('.')[0] ?? '');
  }

  decrypt(stored: string): string {
    const [id = '', encoded = ''] = stored.split('.');
    const bytes = Buffer.from(encoded, 'base64');
    const decipher = createDecipheriv(CIPHER, this.#keyOf(id), bytes.subarray(0, IV_BYTES));
    decipher.setAuthTag(bytes.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
    const encrypted = bytes.subarray(IV_BYTES + TAG_BYTES);
    return Buffer.concat([decipher.update(encrypted), decipher.final()]).toString();
  }

  /** Moves some of a column's values from the later secrets to the first. */
  async reencryptSome(database: Queries, table: string, column = 'private_key'): Promise<void> {
    const oldIds = this.ids.slice(1);
    if (oldIds.length === 0) return;
    const rows = await database.rows<{ ctid: string; old: string }>(
      `SELECT ctid, ${column} AS old FROM ${table} WHERE split_part(${column}, '.', 1) = ANY($1) LIMIT $2`,
      [oldIds, ROWS_PER_ROUND],
    );
    for (const { ctid, old } of rows) {
      const sql = `UPDATE ${table} SET ${column} = $3 WHERE ctid = $1 AND ${column} = $2`;
      await database.rows(sql, [ctid, old, this.encrypt(this.decrypt(old))]);
    }
  }

  #keyOf(id: string): Buffer {
    const key = this.#keys.get(id);
    if (key) return key;
    throw new ProblemError(
      'not_configured',
      this.#keys.size === 0
        ? 'Certificates, DNSSEC, webhooks and signing tokens need TIDEMARK_SECRET_KEY, which the operator has not set for the config service.'
        : 'The private key, webhook or signing token was encrypted under a secret that is not in TIDEMARK_SECRET_KEY.',
    );
  }
}
