import { isDeepStrictEqual } from 'node:util';
import { ProblemError } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import type { Preconditions, RecordSetCondition } from '../zones/change.ts';
import { findChangeId } from '../zones/history-store.ts';
import { normaliseEdit } from '../zones/input.ts';
import { readRecordSet } from '../zones/record-store.ts';
import type { ZoneRow } from '../zones/zone-store.ts';

/** Only a change id tells a version from the one that a restore undid. */
async function checkVersion(database: Queries, zone: ZoneRow, wanted: string[]): Promise<void> {
  if (zone.version > 0 && wanted.some((each) => each === '*' || Number(each) === zone.version))
    return;
  const changeId = await findChangeId(database, zone.id, zone.version);
  if (changeId && wanted.includes(changeId)) return;
  const state =
    zone.version > 0 ? `is at version ${zone.version} (${changeId})` : 'does not exist yet';
  throw new ProblemError(
    'version_mismatch',
    `The change is for version ${wanted.join(' or ')}, but ${zone.name} ${state}.`,
  );
}

async function checkRecordSet(
  database: Queries,
  zone: ZoneRow,
  { name, type, is }: RecordSetCondition,
): Promise<void> {
  const given =
    typeof is === 'string' ? ({ op: 'delete' } as const) : ({ op: 'set', ...is } as const);
  const wanted = await normaliseEdit({ name, type, ...given }, zone.name);
  const found = await readRecordSet(database, zone.id, wanted);
  const refuse = (state: string): ProblemError =>
    new ProblemError('version_mismatch', `${wanted.name}/${wanted.type} ${state}.`);
  if (!found && is !== 'absent') throw refuse('does not exist');
  if (found && is === 'absent') throw refuse('exists already');
  if (!found || wanted.op !== 'set') return;
  if (!isDeepStrictEqual(found.content, wanted.content)) throw refuse('has other values');
  if ((wanted.ttl ?? found.ttl) !== found.ttl) throw refuse('has another TTL');
}

/** The zone must be locked. */
export async function checkPreconditions(
  database: Queries,
  zone: ZoneRow,
  { versions, recordSets = [] }: Preconditions = {},
): Promise<void> {
  if (versions) await checkVersion(database, zone, versions);
  for (const condition of recordSets) await checkRecordSet(database, zone, condition);
}
