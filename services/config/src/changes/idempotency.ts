import { createHash } from 'node:crypto';
import { ProblemError, unavailable } from '@tidemark/runtime';
import type { Transaction } from '../database/database.ts';
import { prepared } from '../database/prepared.ts';
import type { Actor } from '../log/actor.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import type { Idempotency } from '../zones/change.ts';

function hashRequest({ summary, content }: Idempotency, { id, zones, records }: Actor): string {
  const digest = createHash('sha256').update(`${summary}\n`);
  // A repeat is answered before any limit is checked, so such a token can repeat only its own.
  if (zones || records) digest.update(`${id}\n`);
  if (content) digest.update(content);
  return digest.digest('base64url');
}

/** Makes the change once for each key, and gives every repeat the first answer. */
export async function onceForKey<Answer extends object>(
  transaction: LogTransaction,
  orgId: string,
  idempotency: Idempotency,
  change: () => Promise<Answer>,
): Promise<Answer> {
  const { key } = idempotency;
  // A repeat that comes while the first is under way waits here for it to commit.
  const requestHash = hashRequest(idempotency, transaction.actor);
  const claimed = await transaction.rows(
    prepared(`INSERT INTO idempotency_keys (org_id, key, request_hash) VALUES ($1, $2, $3)
     ON CONFLICT DO NOTHING RETURNING 1`),
    [orgId, key, requestHash],
  );
  if (claimed.length === 0)
    return (await earlierAnswer(transaction, orgId, key, requestHash)) as Answer;

  const answer = await change();
  const sql = prepared('UPDATE idempotency_keys SET answer = $3 WHERE org_id = $1 AND key = $2');
  transaction.send(sql, [orgId, key, JSON.stringify(answer)]);
  return answer;
}

async function earlierAnswer(
  transaction: Transaction,
  orgId: string,
  key: string,
  requestHash: string,
): Promise<object> {
  const [row] = await transaction.rows<{ request_hash: string; answer: object | null }>(
    'SELECT request_hash, answer FROM idempotency_keys WHERE org_id = $1 AND key = $2',
    [orgId, key],
  );
  if (!row) throw unavailable('The Idempotency-Key has just expired; send the request again.');
  if (row.request_hash !== requestHash) {
    const detail = 'Idempotency-Key: it has been used for a different request';
    throw new ProblemError('idempotency_key_reused', detail);
  }
  if (!row.answer) {
    const detail =
      'Idempotency-Key: this request has been carried out, but its answer is no longer kept';
    throw new ProblemError('idempotency_key_reused', detail);
  }
  return row.answer;
}
