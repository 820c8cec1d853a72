import { LIMITS } from '@tidemark/contracts';
import { apexRecords } from '@tidemark/dns';
import type { LogTransaction } from '../log/log-writer.ts';
import type { Parts } from '../parts.ts';
import { checkMayChangeRecords } from '../tokens/limits.ts';
import { requireAuthority } from '../zones/authority.ts';
import { type Draft, draftEditsOf } from '../zones/drafts.ts';
import { readAffectedSets } from '../zones/record-store.ts';
import type { ZoneRow } from '../zones/zone-store.ts';
import type { Route53Api } from './api.ts';
import { applyChanges, readChanges, toEdit, touchesApexServers } from './change-batch.ts';
import { describeNewChange } from './change-status.ts';
import { findZoneByHostedId, namingHostedZone, referenceTo } from './hosted-zones.ts';
import { listRecordSets } from './record-listing.ts';
import { type ChangeBatch, ChangeResourceRecordSets, ListResourceRecordSets } from './requests.ts';
import { diffAsWritten, type StoredSet } from './written-sets.ts';
import { ZONE } from './zone-routes.ts';

const RECORD_SETS = `${ZONE}/rrset` as const;

async function draftBatch(
  transaction: LogTransaction,
  zone: ZoneRow,
  { Changes: given, Comment: reason }: ChangeBatch,
): Promise<Draft> {
  const changes = await readChanges(given, zone.name);
  // First, or a deletion that the token may not make could read as one that is done.
  checkMayChangeRecords(transaction.actor, changes);
  const before = await readAffectedSets<StoredSet>(transaction, zone.id, changes, 'as_written');
  const authority =
    touchesApexServers(changes) && (await requireAuthority(transaction, transaction.settings));
  const fleetSets = authority ? apexRecords({ records: before, serial: 0, authority }) : [];
  const after = await applyChanges(changes, before, fleetSets);
  const draft = await draftEditsOf(before, after.map(toEdit), zone.name);
  return { ...draft, asWritten: await diffAsWritten(before, after), reason };
}

export function addRecordRoutes(
  route53: Route53Api,
  { database, settings, changeZone }: Parts,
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
      async ({ caller, params, body: { ChangeBatch: batch }, idempotency }) => {
        const result = await changeZone({
          actor: caller,
          zone: referenceTo(caller, params.id),
          intent: {
            kind: 'draft',
            draft: (zone, transaction) => draftBatch(transaction, zone, batch),
          },
          idempotency,
        }).catch(namingHostedZone(params.id));
        return describeNewChange(result, batch.Comment);
      },
    );
  }
}
