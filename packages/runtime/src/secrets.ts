import { createHmac, hash, randomBytes } from 'node:crypto';

/** The prefix lets people and secret scanners recognise a token. */
export function newSecret(role: string): string {
  return `tm_${role}_${randomBytes(32).toString('base64url')}`;
}

/** The same secret each time, for whoever holds the key. */
export function derivedSecret(role: string, key: string, context: string): string {
  return `tm_${role}_${createHmac('sha256', key).update(context).digest('base64url')}`;
}

/** Secrets are 256 random bits, so a fast, unsalted hash is enough. */
export function hashSecret(secret: string): string {
  return hash('sha256', secret, 'base64url');
}
