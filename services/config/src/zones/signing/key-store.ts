import { createPrivateKey, type KeyObject } from 'node:crypto';
import { type KeyPair, keyPairFrom, type ZoneKey } from '@tidemark/dnssec';
import { ProblemError, unavailable } from '@tidemark/runtime';
import { LRUCache } from 'lru-cache';
import { Keyring } from '../../keyring.ts';
import type { LogTransaction } from '../../log/log-writer.ts';

/** By key id, since every change of a signed zone needs them. */
const privateKeys = new LRUCache<string, KeyObject>({ max: 1000 });

export function saveKeys(transaction: LogTransaction, zoneId: string, pairs: KeyPair[]): void {
  for (const { key, privateKey } of pairs) {
    const pem = privateKey.export({ format: 'pem', type: 'pkcs8' }).toString();
    transaction.send(
      'INSERT INTO dnssec_keys VALUES ($1, $2, $3) ON CONFLICT (zone_id, id) DO UPDATE SET private_key = $3',
      [zoneId, key.id, new Keyring(transaction.settings.secretKeys).encrypt(pem)],
    );
  }
}

async function readPrivateKey(
  transaction: LogTransaction,
  zoneId: string,
  id: string,
): Promise<KeyObject> {
  const [row] = await transaction.rows<{ private_key: string }>(
    'SELECT private_key FROM dnssec_keys WHERE zone_id = $1 AND id = $2',
    [zoneId, id],
  );
  if (!row)
    throw new ProblemError('not_configured', `The DNSSEC key ${id} is not in the database.`);
  const privateKey = createPrivateKey(
    new Keyring(transaction.settings.secretKeys).decrypt(row.private_key),
  );
  privateKeys.set(id, privateKey);
  return privateKey;
}

export function readKeyPairs(
  transaction: LogTransaction,
  zoneId: string,
  keys: ZoneKey[],
): Promise<KeyPair[]> {
  const pairOf = async (key: ZoneKey): Promise<KeyPair> => ({
    key,
    privateKey: privateKeys.get(key.id) ?? (await readPrivateKey(transaction, zoneId, key.id)),
  });
  return Promise.all(keys.map(pairOf));
}

/**
 * Gives the zone's key of each generation, under each secret, the current one first. Keys are derived
 * and not random, so that one which a restore has lost can be made again.
 */
export async function keyDeriver(
  transaction: LogTransaction,
  zoneId: string,
): Promise<(generation: number) => KeyPair[]> {
  const [row] = await transaction.rows<{ seed: string }>('SELECT seed FROM dnssec_seed');
  if (!row) throw unavailable('The database is being restored.');
  const keyring = new Keyring(transaction.settings.secretKeys);
  return (generation) =>
    keyring.derive(`dnssec ${row.seed} ${zoneId} ${generation}`).map(keyPairFrom);
}
