import { createHash } from 'node:crypto';
import { type ChangeResult, LIMITS } from '@tidemark/contracts';
import { invalid, ProblemError, unavailable } from '@tidemark/runtime';
import type { FastifyRequest } from 'fastify';
import type { Actor } from '../audit/actor.ts';
import type { Queries, Transaction } from '../database/database.ts';
import { prepared } from '../database/prepared.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { shortenDiff } from './diff.ts';
import { findChangeId } from './history-store.ts';
import type { ZoneRow } from './zone-store.ts';

type StoredAnswer = Omit<ChangeResult, 'change_id'> & Partial<Pick<ChangeResult, 'change_id'>>;

// Proxies weaken ETags, and people leave the quotes off.
const TAG = /^(?:W\/)?("?)(\*|\d+|v\d+-\w+)\1$/;

/** It takes versions and change ids. Only an id tells a version from the one that a restore undid. */
export async function checkIfMatch(
  database: Queries,
  header: string | undefined,
  zone: ZoneRow,
): Promise<void> {
  if (header === undefined) return;
  const tags = header.split(',').map((given) => {
    const [, , tag] = TAG.exec(given.trim()) ?? [];
    if (tag) return tag;
    const message = 'must be a version or a change id in quotes, like "44"';
    throw invalid([{ field: 'If-Match', message }]);
  });
  if (zone.version > 0 && tags.some((tag) => tag === '*' || Number(tag) === zone.version)) return;
  const changeId = await findChangeId(database, zone.id, zone.version);
  if (changeId && tags.includes(changeId)) return;
  const state =
    zone.version > 0 ? `is at version ${zone.version} (${changeId})` : 'does not exist yet';
  throw new ProblemError('version_mismatch', `If-Match is ${header}, but ${zone.name} ${state}.`);
}

function hashRequest(request: FastifyRequest, { id, zones, records }: Actor): string {
  const digest = createHash('sha256').update(`${request.method} ${request.url}\n`);
  // A repeat is answered before any limit is checked, so such a token can repeat only its own.
  if (zones || records) digest.update(`${id}\n`);
  if (request.body instanceof Uint8Array) digest.update(request.body);
  return digest.digest('base64url');
}

/** Makes the change once for each `Idempotency-Key`, and gives every repeat the first answer. */
export async function onceForKey<Answer extends object>(
  transaction: LogTransaction,
  orgId: string,
  request: FastifyRequest,
  change: () => Promise<Answer>,
): Promise<Answer> {
  const key = request.headers['idempotency-key'];
  if (typeof key !== 'string') return change();
  if (key === '' || key.length > LIMITS.idempotencyKeyLength) {
    const message = `must be 1 to ${LIMITS.idempotencyKeyLength} characters`;
    throw invalid([{ field: 'Idempotency-Key', message }]);
  }

  // A repeat that comes while the first is under way waits here for it to commit.
  const requestHash = hashRequest(request, transaction.actor);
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
  const [row] = await transaction.rows<{ request_hash: string; answer: StoredAnswer | null }>(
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
  if (row.answer.change_id !== undefined) return row.answer;
  // 0.1.0 stored no change id, and a diff of any size.
  const { zone_id, version, diff } = row.answer;
  const change_id = await findChangeId(transaction, zone_id, version);
  return { ...row.answer, change_id, diff: { ...diff, records: shortenDiff(diff.records) } };
}
