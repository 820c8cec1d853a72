import { randomUUID } from 'node:crypto';
import type {
  Authority,
  Certificate,
  Org,
  RecordDiff,
  RecordEdit,
  RecordSet,
  RecordSetInput,
  SettingsChange,
} from '@tidemark/contracts';
import { DEFAULT_SETTINGS, isBundle, withDefaults } from '@tidemark/contracts';
import { type Ancestry, ancestorOf } from '@tidemark/core';
import { normaliseZoneName, type RecordKey } from '@tidemark/dns';
import type { DnssecState, KeyPair } from '@tidemark/dnssec';
import type { Queries } from '../database/database.ts';
import type { AsWritten } from './as-written.ts';
import { applyEdits, checkRecordSets, diffRecordSets } from './diff.ts';
import type { Contents } from './file-store.ts';
import { findVersion } from './history-store.ts';
import { checkRecordCount, inField, normaliseRecords } from './input.ts';
import { readAffectedSets, readChangedSince } from './record-store.ts';
import type { Challenge, ZoneRow } from './zone-store.ts';

export interface NewCertificate
  extends Pick<Certificate, 'fingerprint' | 'names' | 'issuer' | 'source'> {
  id: string;
  chain: string;
  not_before: Date;
  not_after: Date;
  /** Encrypted. */
  private_key: string;
}

/** What a request wants a zone to become. What it leaves out stays as it is. */
export interface Draft {
  settings?: SettingsChange;
  pools?: string[];
  add_pools?: string[];
  remove_pools?: string[];
  /** Of a bundle: its files. */
  records?: RecordDiff[];
  /** Of the files that it writes, unless the bundle has them already. */
  contents?: Contents;
  /** The record sets that were asked for, even those that stay the same. Default: `records`. */
  edited?: RecordKey[];
  /** An import asks for every record set, also for the absence of those that it leaves out. */
  replacesRecords?: true;
  /** It is saved even if the draft makes no version. */
  asWritten?: AsWritten[];
  certificate?: NewCertificate;
  /** The whole list. */
  challenges?: Challenge[];
  /** The next stage, and its new keys. */
  dnssec?: { state: DnssecState; pairs?: KeyPair[] };
  /** It is our own change of the records that are kept for a child zone. */
  keepsDelegation?: true;
  deleted?: true;
  /** The id of the organisation that gets the zone. */
  movesTo?: string;
  isRestored?: true;
  rolledBackTo?: Ancestry;
  /** A new zone goes on from its deleted predecessor's number, so that no `If-Match` fits both. */
  lastVersion?: number | null;
  inherited?: Pick<ZoneRow, 'serial' | 'memberships' | 'require_rollouts'>;
  /** The serial that the zone had elsewhere, which secondaries may hold. */
  serialAbove?: number;
  /** The operator's new name servers, or null for none. */
  authority?: Authority | null;
  /** It is a version even if it alters nothing. */
  endsCertificateWait?: true;
  /** Skip the rollout that a policy requires. */
  now?: boolean;
  /** For the history: it did skip one, or it comes from this one. */
  skippedRollout?: boolean;
  rolloutId?: string;
  reason?: string;
  notices?: string[];
  /** How many record sets the answer's diff leaves off its start. */
  diffOffset?: number;
}

/** The empty version 0 that a zone's first version is a change to. */
export function emptyZone(org: Org, name: string, authority: Authority | null): ZoneRow {
  const now = new Date();
  return {
    id: randomUUID(),
    org_id: org.id,
    former_orgs: null,
    name,
    version: 0,
    pools: [],
    settings: DEFAULT_SETTINGS,
    memberships: [],
    rollbacks: null,
    certificate_id: null,
    challenges: null,
    certificate_waits: null,
    rejections: null,
    serial: null,
    authority: isBundle(name) ? null : authority,
    dnssec: null,
    zone_wide_ttl: null,
    record_count: 0,
    set_count: 0,
    split_txt_count: 0,
    size_bytes: 0,
    created_at: now,
    updated_at: now,
    deleted: false,
  };
}

async function diffOfEdits(
  before: RecordSet[],
  edits: RecordEdit[],
  zone: string,
): Promise<RecordDiff[]> {
  const after = await applyEdits(before, edits);
  checkRecordCount(after.reduce((count, set) => count + set.content.length, 0));
  await checkRecordSets(after, zone);
  return diffRecordSets(before, after);
}

export async function draftNewRecords(
  records: RecordSetInput[],
  zoneName: string,
): Promise<RecordDiff[]> {
  const zone = inField('name', () => normaliseZoneName(zoneName));
  return diffOfEdits([], await normaliseRecords(records, zone), zone);
}

/** `affected` is what `readAffectedSets` gives for the edits. */
export async function draftEditsOf(
  affected: RecordSet[],
  edits: RecordEdit[],
  zoneName: string,
): Promise<Draft> {
  const records = isBundle(zoneName)
    ? await diffRecordSets(affected, await applyEdits(affected, edits))
    : await diffOfEdits(affected, edits, zoneName);
  return { records, edited: edits };
}

/** Reads only what the edits affect, however large the zone is. */
export async function draftEdits(
  database: Queries,
  zone: ZoneRow,
  edits: RecordEdit[],
): Promise<Draft> {
  return draftEditsOf(await readAffectedSets(database, zone.id, edits), edits, zone.name);
}

export async function draftRollback(
  database: Queries,
  zone: ZoneRow,
  version: number,
): Promise<Draft> {
  const { settings, pools, rollbacks } = await findVersion(database, zone, version);
  const { current, earlier } = await readChangedSince(database, zone.id, version);
  // A version that 0.1.0 stored has no `rollbacks`, so the zone's are used.
  const ancestry = { version, rollbacks: rollbacks ?? zone.rollbacks ?? [] };
  const rolledBackTo = ancestorOf(ancestry, version);
  const records = await diffRecordSets(current, earlier);
  // No rollback turns signing on or off.
  const { dnssec } = withDefaults(zone.settings);
  return { settings: { ...withDefaults(settings), dnssec }, pools, records, rolledBackTo };
}
