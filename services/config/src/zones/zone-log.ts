import { requiredCapabilities } from '@tidemark/contracts';
import { moveToPools, type ReplacedTtl, type ZoneState } from '@tidemark/core';
import type { LogTransaction } from '../log/log-writer.ts';
import { saveZone, type ZoneRow } from './zone-store.ts';

function stateOf(zone: ZoneRow, replacedTtls: ReplacedTtl[]): ZoneState {
  const { id, name, version, pools, deleted } = zone;
  const requires = requiredCapabilities(zone.settings);
  return {
    kind: 'zone',
    id,
    orgId: zone.org_id,
    name,
    version,
    pools,
    memberships: zone.stints,
    sizeBytes: zone.size_bytes,
    createdAtMs: zone.created_at.getTime(),
    rollbacks: zone.rollbacks ?? undefined,
    requires: requires.length > 0 ? requires : undefined,
    serial: zone.serial ?? undefined,
    replacedTtls: replacedTtls.length > 0 ? replacedTtls : undefined,
    deleted,
  };
}

function staysInPools({ version, stints, pools }: ZoneRow): boolean {
  const open = stints.filter(({ until }) => until === null);
  return (
    version > 1 && open.length === pools.length && open.every(({ pool }) => pools.includes(pool))
  );
}

/** Appends the zone's state to the log and saves its row. Returns the entry's mark. */
export async function logZone(
  transaction: LogTransaction,
  zone: ZoneRow,
  replacedTtls: ReplacedTtl[],
): Promise<string> {
  const state = stateOf(zone, replacedTtls);
  if (staysInPools(zone)) {
    const mark = transaction.sendEntry(state);
    saveZone(transaction, zone);
    return mark;
  }

  const { version, stints, pools } = zone;
  const entry = await transaction.append((now) => ({
    ...state,
    memberships: moveToPools(stints, pools, { ...now, version }),
    createdAtMs: version === 1 ? now.atMs : zone.created_at.getTime(),
  }));
  const times = { created_at: new Date(entry.createdAtMs), updated_at: new Date(entry.atMs) };
  saveZone(transaction, { ...zone, stints: entry.memberships, ...times });
  return entry.mark;
}
