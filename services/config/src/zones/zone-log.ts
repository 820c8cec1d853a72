import { requiredCapabilities } from '@tidemark/contracts';
import { moveToPools, type ReplacedTtl, type ZoneEntry } from '@tidemark/core';
import type { LogTransaction } from '../log/log-writer.ts';
import { saveZone, type ZoneRow } from './zone-store.ts';

/** Appends the zone's state to the log and saves its row. */
export async function logZone(
  transaction: LogTransaction,
  zone: ZoneRow,
  replacedTtls: ReplacedTtl[] = [],
): Promise<ZoneEntry> {
  const { id, name, version, pools, deleted } = zone;
  const requires = requiredCapabilities(zone.settings);
  const entry = await transaction.append((now) => ({
    kind: 'zone',
    id,
    orgId: zone.org_id,
    name,
    version,
    pools,
    memberships: moveToPools(zone.stints, pools, { ...now, version }),
    sizeBytes: zone.size_bytes,
    createdAtMs: version === 1 ? now.atMs : zone.created_at.getTime(),
    rollbacks: zone.rollbacks ?? undefined,
    requires: requires.length > 0 ? requires : undefined,
    serial: zone.serial ?? undefined,
    replacedTtls: replacedTtls.length > 0 ? replacedTtls : undefined,
    deleted,
  }));
  const times = { created_at: new Date(entry.createdAtMs), updated_at: new Date(entry.atMs) };
  saveZone(transaction, { ...zone, stints: entry.memberships, ...times });
  return entry;
}
