import { randomUUID } from 'node:crypto';
import {
  DEFAULT_SETTINGS,
  type Org,
  type RecordDiff,
  type RecordEdit,
  type SettingsChange,
} from '@tidemark/contracts';
import type { Ancestry } from '@tidemark/core';
import { normaliseZoneName } from '@tidemark/dns';
import type { Queries } from '../database/database.ts';
import { applyEdits, checkRecordSets, diffRecordSets } from './diff.ts';
import { findVersion } from './history-store.ts';
import { inField } from './input.ts';
import { readChangedSince, readRecordSetsAt } from './record-store.ts';
import type { ZoneRow } from './zone-store.ts';

/** What a request wants a zone to become. What it leaves out stays as it is. */
export interface Draft {
  settings?: SettingsChange;
  pools?: string[];
  records?: RecordDiff[];
  deleted?: true;
  rolledBackTo?: Ancestry;
  reason?: string;
  notices?: string[];
}

/** The empty version 0 that a zone's first version is a change to. */
export function unbornZone(org: Org, name: string): ZoneRow {
  const now = new Date();
  return {
    id: randomUUID(),
    org_id: org.id,
    name: inField('name', () => normaliseZoneName(name)),
    version: 0,
    pools: [],
    settings: DEFAULT_SETTINGS,
    stints: [],
    rollbacks: null,
    record_count: 0,
    size_bytes: 0,
    created_at: now,
    updated_at: now,
    deleted: false,
  };
}

/** Reads only the names that the edits touch, however large the zone is. */
export async function draftEdits(
  database: Queries,
  zone: ZoneRow,
  edits: RecordEdit[],
): Promise<RecordDiff[]> {
  const names = edits.map((edit) => edit.name);
  const hasRecords = zone.version > 0 && names.length > 0;
  const before = hasRecords ? await readRecordSetsAt(database, zone.id, names) : [];
  const after = applyEdits(before, edits);
  checkRecordSets(after, zone.name);
  return diffRecordSets(before, after);
}

export async function draftRollback(
  database: Queries,
  zone: ZoneRow,
  version: number,
): Promise<Draft> {
  const { settings, pools, rollbacks } = await findVersion(database, zone, version);
  const { current, earlier } = await readChangedSince(database, zone.id, version);
  const rolledBackTo = { version, rollbacks: rollbacks ?? [] };
  return { settings, pools, records: diffRecordSets(current, earlier), rolledBackTo };
}
