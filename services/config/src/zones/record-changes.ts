import type { RecordChanges } from '@tidemark/contracts';
import { invalid } from '@tidemark/runtime';
import type { Transaction } from '../database/database.ts';
import { setsOn } from './diff.ts';
import { type Draft, draftEdits, draftNewRecords } from './drafts.ts';
import { normaliseEdits } from './input.ts';
import { draftImport } from './zone-file.ts';
import type { ZoneRow } from './zone-store.ts';

type DraftRecords = (transaction: Transaction, zone: ZoneRow) => Promise<Draft>;

/** Reads a batch of edits, or all of a zone's records. What it returns is for the locked zone. */
export async function readRecordChanges(
  { changes, records, force }: RecordChanges,
  zoneName: string,
  dryRun: boolean,
): Promise<DraftRecords> {
  if (!records) {
    const edits = await normaliseEdits(changes, zoneName);
    return (transaction, zone) => draftEdits(transaction, zone, edits);
  }
  if (changes.length > 0)
    throw invalid([{ field: 'records', message: 'cannot go with `changes`' }]);
  const sets = setsOn('after', await draftNewRecords(records, zoneName));
  return (transaction, zone) =>
    draftImport(transaction, zone, { records: sets, notices: [] }, { force, dry_run: dryRun });
}
