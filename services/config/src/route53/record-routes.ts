import { LIMITS } from '@tidemark/contracts';
import { apexRecords } from '@tidemark/dns';
import type { Caller } from '@tidemark/runtime';
import type { LogTransaction } from '../log/log-writer.ts';
import type { Parts } from '../parts.ts';
import { checkMayChangeRecords } from '../tokens/limits.ts';
import { draftEditsOf } from '../zones/drafts.ts';
import { readAffectedSets } from '../zones/record-store.ts';
import type { ZoneRow } from '../zones/zone-store.ts';
import type { Route53Api } from './api.ts';
import { applyChanges, readChanges, toEdit, touchesApexServers } from './change-batch.ts';
import { describeNewChange } from './change-status.ts';
import { findZoneByHostedId, referenceTo, requireAuthority } from './hosted-zones.ts';
import { listRecordSets } from './record-listing.ts';
import { type Change, ChangeResourceRecordSets, ListResourceRecordSets } from './requests.ts';
import { type StoredSet, saveAsWritten, type WrittenSet } from './written-sets.ts';
import { ZONE } from './zone-routes.ts';

const RECORD_SETS = `${ZONE}/rrset` as const;

interface Plan {
  /** All that the changes could conflict with. */
  before: StoredSet[];
  after: WrittenSet[];
}

async function planBatch(
  transaction: LogTransaction,
  caller: Caller,
  zone: ZoneRow,
  given: Change[],
): Promise<Plan> {
  const changes = await readChanges(given, zone.name);
  // First, or a deletion that the token may not make could read as one that is done.
  checkMayChangeRecords(caller, changes);
  const before = await readAffectedSets<StoredSet>(transaction, zone.id, changes, 'as_written');
  const authority =
    touchesApexServers(changes) && (await requireAuthority(transaction, transaction.settings));
  const fleetSets = authority ? apexRecords({ records: before, serial: 0, authority }) : [];
  return { before, after: await applyChanges(changes, before, fleetSets) };
}

export function addRecordRoutes(
  route53: Route53Api,
  { database, log, settings, changeZone }: Parts,
): void {
  // SDKs differ in the last slash.
  for (const path of [RECORD_SETS, `${RECORD_SETS}/`] as const) {
    route53.route(
      {
        method: 'GET',
        path,
        access: 'read',
        summary: 'ListResourceRecordSets',
        query: ListResourceRecordSets,
      },
      async ({ caller, params, query }) => {
        const zone = await findZoneByHostedId(database, caller, params.id);
        return listRecordSets(database, zone, await requireAuthority(database, settings), query);
      },
    );

    route53.route(
      {
        method: 'POST',
        path,
        access: 'write',
        summary: 'ChangeResourceRecordSets',
        body: ChangeResourceRecordSets,
        bodyLimitBytes: LIMITS.route53BodyBytes,
      },
      ({ caller, params, body: { ChangeBatch: batch }, idempotency }) =>
        log.write(caller, async (within) => {
          // It stays empty for a repeat, which gets the first answer.
          let plan: Plan = { before: [], after: [] };
          const result = await changeZone({
            actor: caller,
            zone: referenceTo(caller, params.id),
            idempotency,
            within,
            intent: {
              kind: 'draft',
              async draft(zone) {
                plan = await planBatch(within, caller, zone, batch.Changes);
                const draft = await draftEditsOf(plan.before, plan.after.map(toEdit), zone.name);
                return { ...draft, reason: batch.Comment };
              },
            },
          });
          saveAsWritten(within, result.zone_id, plan.after, plan.before);
          return describeNewChange(result, batch.Comment);
        }),
    );
  }
}
