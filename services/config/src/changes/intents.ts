import { spellSignedValue } from '@tidemark/dns';
import { invalid } from '@tidemark/runtime';
import { guardDeletion } from '../dnssec/review.ts';
import { adjustZoneCount } from '../orgs/store.ts';
import type { Drafter, Intent, ZoneChange } from '../zones/change.ts';
import { setsOn } from '../zones/diff.ts';
import { draftEdits, draftNewRecords, draftRollback } from '../zones/drafts.ts';
import { draftFiles, hashFiles } from '../zones/file-drafts.ts';
import { normaliseEdit, normaliseEdits } from '../zones/input.ts';
import { draftImport, readZoneFile } from '../zones/zone-file.ts';
import type { ZoneRow } from '../zones/zone-store.ts';
import { claimNewZone } from './new-zone.ts';
import { checkPoolsKept, defaultPools } from './pools.ts';
import { draftRestore, lockDeletedZone } from './restore.ts';

/** Without its lock. */
type ReadZone = () => Promise<Pick<ZoneRow, 'name' | 'dnssec'>>;

async function readEdit(
  intent: Extract<Intent, { kind: 'edit' }>,
  readZone: ReadZone,
  dryRun: boolean,
): Promise<Drafter> {
  const {
    kind: _kind,
    changes = [],
    records,
    ignore = [],
    force,
    files,
    replace_files,
    ...fields
  } = intent;
  if (replace_files && !files)
    throw invalid([{ field: 'replace_files', message: 'needs `files`' }]);
  if (files) {
    const hashed = await hashFiles(files);
    const replacing = replace_files ? { force, dryRun } : undefined;
    return async (zone, transaction) => ({
      ...(await draftFiles(transaction, zone, hashed, replacing)),
      ...fields,
    });
  }
  if (records) {
    if (changes.length > 0)
      throw invalid([{ field: 'records', message: 'cannot go with `changes`' }]);
    const sets = setsOn('after', await draftNewRecords(records, (await readZone()).name));
    return async (zone, transaction) => ({
      ...(await draftImport(
        transaction,
        zone,
        { records: sets, notices: [] },
        { force, dryRun, ignore },
      )),
      ...fields,
    });
  }
  if (changes.length === 0) return async () => fields;
  const edits = await normaliseEdits(changes, (await readZone()).name);
  return async (zone, transaction) => ({
    ...(await draftEdits(transaction, zone, edits)),
    ...fields,
  });
}

/** Does the part of the work that needs no lock, and returns the rest. */
export async function readIntent(change: ZoneChange, readZone: ReadZone): Promise<Drafter> {
  const { intent, dryRun = false } = change;
  const { reason, force } = intent;
  switch (intent.kind) {
    case 'create': {
      const { settings, pools, serialAbove } = intent;
      const records = intent.records && (await draftNewRecords(intent.records, change.zone.zone));
      const files = intent.files && (await hashFiles(intent.files));
      return async (zone, transaction) => {
        const claimed = await claimNewZone(transaction, zone, dryRun);
        return {
          ...claimed,
          pools: pools ?? (await defaultPools(transaction, zone.org_id)),
          settings,
          records,
          ...(files && (await draftFiles(transaction, zone, files))),
          serialAbove,
          reason,
        };
      };
    }
    case 'edit':
      return readEdit(intent, readZone, dryRun);
    case 'edit one':
      return async (zone, transaction) => {
        const edit = await normaliseEdit(intent.edit, zone.name);
        return { ...(await draftEdits(transaction, zone, [edit])), reason };
      };
    case 'import': {
      const { name: zoneName, dnssec } = await readZone();
      const dnskeys = dnssec?.keys.map(({ dnskey }) => spellSignedValue('DNSKEY', dnskey));
      const file = await readZoneFile(intent.file, zoneName, { ...intent, dnskeys });
      return async (zone, transaction) => ({
        ...(await draftImport(transaction, zone, file, { force, dryRun })),
        reason,
      });
    }
    case 'rollback':
      return async (zone, transaction) => {
        const { version, diffOffset } = intent;
        const draft = await draftRollback(transaction, zone, version);
        const notices = checkPoolsKept(zone, draft, { force, dryRun });
        return {
          ...draft,
          notices,
          diffOffset,
          reason: reason ?? `Roll back to version ${version}`,
        };
      };
    case 'delete':
      return async (zone, transaction) => {
        const notices = guardDeletion(zone, { force, dryRun });
        if (!dryRun) {
          transaction.send('DELETE FROM hosted_zones WHERE zone_id = $1', [zone.id]);
          await adjustZoneCount(transaction, zone.org_id, -1);
        }
        return { pools: [], deleted: true, notices, reason };
      };
    case 'restore':
      return async (zone, transaction) => {
        const draft = await draftRestore(
          transaction,
          zone,
          await lockDeletedZone(transaction, change),
          dryRun,
        );
        return { ...draft, pools: intent.pools ?? draft.pools, reason: reason ?? draft.reason };
      };
    case 'draft':
      return intent.draft;
  }
}
