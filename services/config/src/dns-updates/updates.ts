import { isDeepStrictEqual } from 'node:util';
import { type ChangeResult, LIMITS, type RecordEdit, type RecordSet } from '@tidemark/contracts';
import { APEX, CLASS, isWithin, keyOf, type ReceivedMessage, TYPE } from '@tidemark/dns';
import type { DnsRequest, Reply } from '@tidemark/dns-transport';
import type { Caller } from '@tidemark/runtime';
import { awaitVerdict } from '../changes/await-verdict.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import type { Parts } from '../parts.ts';
import { type Draft, draftEditsOf } from '../zones/drafts.ts';
import { readSetsAt } from '../zones/record-store.ts';
import type { ZoneRow } from '../zones/zone-store.ts';
import { readFleetSets } from './queries.ts';
import { Refusal } from './refusal.ts';
import { checkPrerequisites, editsOf, readInstructions, SetsByName } from './update.ts';

/** Stored as the zone's own, the operator's name servers would no longer follow the setting. */
function repeatsFleet(edit: RecordEdit, fleetSets: RecordSet[], stored: RecordSet[]): boolean {
  const isEdited = (set: RecordSet): boolean => keyOf(set) === keyOf(edit);
  if (edit.op !== 'set' || stored.some(isEdited)) return false;
  const fleetSet = fleetSets.find(isEdited);
  if (!isDeepStrictEqual(new Set(edit.content), new Set(fleetSet?.content))) return false;
  if (edit.ttl === fleetSet?.ttl) return true;
  throw new Refusal('REFUSED', `The operator's name servers have the TTL ${fleetSet?.ttl}.`);
}

async function draftUpdate(
  transaction: LogTransaction,
  zone: ZoneRow,
  message: ReceivedMessage,
): Promise<Draft> {
  const prerequisites = readInstructions(message.answers, zone.name);
  // A change outside the zone is refused only after the prerequisites.
  const inside = message.authorities.filter(({ name }) => isWithin(name, zone.name));
  const named = [...prerequisites, ...readInstructions(inside, zone.name)];
  const stored = await readSetsAt(transaction, zone.id, named);
  const isAtApex = named.some(({ name }) => name === APEX);
  const fleetSets = isAtApex ? await readFleetSets(transaction, transaction.settings, zone) : [];
  const sets = new SetsByName([...stored, ...fleetSets]);

  await checkPrerequisites(sets, prerequisites);
  const changes = readInstructions(message.authorities, zone.name);
  const edits = (await editsOf(sets, changes)).filter(
    (edit) => !repeatsFleet(edit, fleetSets, stored),
  );
  // A deletion that finds nothing counts too: for a token's limits, and against a rollout that adds the set.
  const edited = [...edits, ...changes.filter(({ record }) => record.type !== TYPE.ANY)];
  return { ...(await draftEditsOf(stored, edits, zone.name)), edited, reason: 'RFC 2136 update' };
}

function commitUpdate(
  { admission, changeZone }: Parts,
  caller: Caller,
  { message, question }: DnsRequest,
): Promise<ChangeResult> {
  if (question.type !== TYPE.SOA)
    throw new Refusal('FORMERR', 'The zone section must have the type SOA.');
  if (question.class !== CLASS.internet)
    throw new Refusal('NOTAUTH', 'Only the class IN is served.');
  const org = caller.orgId ?? '';
  // A message that is sent again, or replayed, has the same signature.
  const key = `tsig ${Buffer.from(message.signature?.mac ?? []).toString('base64')}`;
  return admission.inTurn(org, () =>
    changeZone({
      actor: caller,
      zone: { org, zone: question.name },
      intent: {
        kind: 'draft',
        draft: (zone, transaction) => draftUpdate(transaction, zone, message),
      },
      idempotency: { key, summary: 'UPDATE' },
    }),
  );
}

export async function answerUpdate(
  parts: Parts,
  { caller, holdsUpdates }: { caller: Caller; holdsUpdates: boolean },
  request: DnsRequest,
): Promise<Reply> {
  const { zone_id: zoneId, change_id } = await commitUpdate(parts, caller, request);
  if (!holdsUpdates) return {};
  const change = { caller, zoneId, changeId: change_id ?? '' };
  const { outcome, message } = await parts.held.holdUntil(caller, request.signal, (signal) =>
    awaitVerdict(parts.propagation, change, LIMITS.heldUpdateSeconds * 1000, signal),
  );
  if (outcome !== 'done') throw new Refusal('SERVFAIL', `It is saved. ${message}`);
  return {};
}
