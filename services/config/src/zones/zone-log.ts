import { DNSSEC_CAPABILITY, requiredCapabilities } from '@tidemark/contracts';
import { type FormerOrg, isFirstVersion, moveToPools, type ZoneState } from '@tidemark/core';
import { hasOrigin } from '@tidemark/dns';
import { isSigned } from '@tidemark/dnssec';
import type { LogTransaction } from '../log/log-writer.ts';
import { saveZone, type ZoneRow } from './zone-store.ts';

/** About, for planning pages. */
const SIGNED_BYTES_PER_SET = 600;

/** What is true of one version, and so is not in the zone's row. */
type Effects = Required<Pick<ZoneState, 'replacedTtls' | 'hostsWithoutHttps'>>;

function unlessEmpty<Item>(items: Item[] | null): Item[] | undefined {
  return items?.length ? items : undefined;
}

function stateOf(zone: ZoneRow, effects: Effects): ZoneState {
  const { id, name, version, pools, deleted } = zone;
  const signed = isSigned(zone.dnssec) && !deleted;
  const requires = requiredCapabilities(zone.settings, zone.split_txt_count);
  return {
    kind: 'zone',
    id,
    orgId: zone.org_id,
    formerOrgs: zone.former_orgs ?? undefined,
    name,
    version,
    pools,
    memberships: zone.memberships,
    sizeBytes: zone.size_bytes + (signed ? zone.set_count * SIGNED_BYTES_PER_SET : 0),
    createdAtMs: zone.created_at.getTime(),
    rollbacks: zone.rollbacks ?? undefined,
    requires: unlessEmpty(signed ? [DNSSEC_CAPABILITY, ...requires] : requires),
    serial: zone.serial ?? undefined,
    replacedTtls: unlessEmpty(effects.replacedTtls),
    hasOrigin: hasOrigin(zone.settings) || undefined,
    certificateWaits: unlessEmpty(zone.certificate_waits),
    hostsWithoutHttps: unlessEmpty(effects.hostsWithoutHttps),
    deleted,
  };
}

function staysInPools({ memberships, pools }: ZoneRow): boolean {
  const open = memberships.filter(({ until }) => until === null);
  return open.length === pools.length && open.every(({ pool }) => pools.includes(pool));
}

function leave({ former_orgs }: ZoneRow, orgId: string, untilRevision: number): FormerOrg[] {
  const others = former_orgs?.filter((former) => former.orgId !== orgId) ?? [];
  return [...others, { orgId, untilRevision }];
}

/** Appends the zone's state to the log and saves its row. Returns the entry's mark. */
export async function logZone(
  transaction: LogTransaction,
  zone: ZoneRow,
  effects: Effects,
  leftOrgId?: string,
): Promise<string> {
  const state = stateOf(zone, effects);
  if (!isFirstVersion(zone) && staysInPools(zone) && !leftOrgId) {
    const mark = transaction.sendEntry(state);
    saveZone(transaction, zone);
    return mark;
  }

  const { version, memberships, pools } = zone;
  const entry = await transaction.append((now) => ({
    ...state,
    ...(leftOrgId && { formerOrgs: leave(zone, leftOrgId, now.revision) }),
    memberships: moveToPools(memberships, pools, { ...now, version }),
    createdAtMs: isFirstVersion(zone) ? now.atMs : zone.created_at.getTime(),
  }));
  const times = { created_at: new Date(entry.createdAtMs), updated_at: new Date(entry.atMs) };
  const former_orgs = entry.formerOrgs ?? null;
  saveZone(transaction, { ...zone, memberships: entry.memberships, former_orgs, ...times });
  return entry.mark;
}
