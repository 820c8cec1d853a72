import {
  type CreateOrgToken,
  DEFAULT_SETTINGS,
  FILE_TYPE,
  type ZoneDiff,
} from '@tidemark/contracts';
import { isFirstVersion } from '@tidemark/core';
import { matchesAny, normalisePattern, type RecordKey } from '@tidemark/dns';
import { beyondLimit, invalid } from '@tidemark/runtime';
import type { Actor } from '../log/actor.ts';
import type { Draft } from '../zones/drafts.ts';
import { inField, parseKey } from '../zones/input.ts';
import { readZoneName, type ZoneRow } from '../zones/zone-store.ts';

// Where a zone is looked up, its name is checked against the token's zones. The rest is here.

export function normaliseLimits(
  org: string,
  request: CreateOrgToken,
): Pick<Actor, 'zones' | 'records'> {
  if (request.records && request.role === 'read') {
    throw invalid([{ field: 'records', message: 'limits changes, and a read token makes none' }]);
  }
  if (request.hold_updates && !(request.signing && request.role === 'write')) {
    throw invalid([{ field: 'hold_updates', message: 'needs a signing token that can write' }]);
  }
  const zones = request.zones?.map((zone, place) => readZoneName(org, zone, `zones[${place}]`));
  const records = request.records?.map((pattern, place) =>
    inField(`records[${place}]`, () => normalisePattern(pattern, zones ?? [])),
  );
  return { zones, records };
}

function findBeyond(patterns: string[], keys: RecordKey[]): string | undefined {
  const isAllowed = matchesAny(patterns);
  // A pattern for records of any type must not reach files.
  const key = keys.find((each) => each.type === FILE_TYPE || !isAllowed(each));
  return key && (key.type === FILE_TYPE ? 'files' : `${key.name}/${key.type}`);
}

export function checkMayChangeRecords({ records: limit }: Actor, keys: RecordKey[]): void {
  const beyond = limit && findBeyond(limit, keys);
  if (beyond) throw beyondLimit(limit, `change ${beyond}`);
}

export function checkMayChangeZone(
  actor: Actor,
  draft: Draft,
  next: ZoneRow,
  diff: ZoneDiff,
): void {
  const limit = actor.records;
  if (!limit) return;
  if (isFirstVersion(next) || next.deleted) throw beyondLimit(limit, 'create or delete a zone');
  if (diff.pools) throw beyondLimit(limit, 'change pools');
  // The diff also lists challenges and certificates, which their own routes check.
  const setting = diff.settings.find(({ name }) => name in DEFAULT_SETTINGS);
  if (setting) throw beyondLimit(limit, `change ${setting.name}`);
  checkMayChangeRecords(actor, [...(draft.edited ?? []), ...(draft.records ?? [])]);
}

/** To pause, resume, promote, replace or abort a rollout is to decide on all that it changes. */
export function checkMaySteer(
  { records: limit }: Actor,
  { settings, record_keys }: { settings: object; record_keys: string[] },
): void {
  const beyond =
    limit && (Object.keys(settings)[0] ?? findBeyond(limit, record_keys.map(parseKey)));
  if (beyond) throw beyondLimit(limit, `affect a rollout that changes ${beyond}`);
}
