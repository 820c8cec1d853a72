import type { Org } from '@tidemark/contracts';
import type { Caller } from '@tidemark/runtime';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Transaction } from '../database/database.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { findOrg } from '../orgs/store.ts';
import type { Parts } from '../parts.ts';
import { checkIfMatch, onceForKey } from './conditions.ts';
import { keepAlive } from './time-slices.ts';
import { findZone, findZoneInOrg, type ZoneRow } from './zone-store.ts';

// What the routes that change a zone or start a rollout share.

export interface ChangeCall {
  caller: Caller;
  params: { org: string };
  query: { dry_run: boolean };
  request: FastifyRequest;
  reply: FastifyReply;
}

export type ZoneCall = ChangeCall & { params: { zone: string } };

/** Runs the work in one transaction, and once for each `Idempotency-Key`. */
export async function writeOnce<Answer extends object>(
  { database, log }: Parts,
  call: ChangeCall,
  work: (transaction: LogTransaction, org: Org) => Promise<Answer>,
): Promise<Answer> {
  const org = await findOrg(database, call.caller, call.params.org);
  const dryRun = call.query.dry_run;
  const answer = await log.write(call.caller, (transaction) => {
    const run = (): Promise<Answer> => keepAlive(transaction, () => work(transaction, org));
    return dryRun ? run() : onceForKey(transaction, org.id, call.request, run);
  });
  if (dryRun) call.reply.code(200);
  return answer;
}

/** Locks the zone until commit, if it is at a version that `If-Match` allows. */
export async function lockZone(
  transaction: Transaction,
  org: Org,
  call: ZoneCall,
): Promise<ZoneRow> {
  const zone = await findZoneInOrg(transaction, org, call, 'change');
  await checkIfMatch(transaction, call.request.headers['if-match'], zone);
  return zone;
}

/**
 * Reading a large body takes seconds, in which no connection or lock should be held. So it is done
 * before the transaction. Its error is thrown later, so that a replay, a 404 or a 412 comes first.
 */
export async function readAhead<Input>(
  reading: () => Promise<Input>,
): Promise<() => Promise<Input>> {
  const input = reading();
  await Promise.allSettled([input]);
  return () => input;
}

export async function zoneNameOf({ database }: Parts, call: ZoneCall): Promise<string> {
  return (await findZone(database, call)).name;
}
