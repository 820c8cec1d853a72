import type {
  Dnssec,
  Lookup,
  LookupRequest,
  Propagation,
  Rollout,
  ZoneVersion,
} from '@tidemark/contracts';
import type { TidemarkClient } from '../client.ts';

export interface ExplainOptions {
  org: string;
  zone: string;
  /** Default: the whole zone. */
  record?: NonNullable<LookupRequest['records']>[number];
  signal?: AbortSignal;
}

/** All that the control plane knows of why a zone, or one record set, is or is not live. */
export interface ZoneFacts {
  isOneRecord: boolean;
  latest: ZoneVersion;
  lookup: Lookup;
  /** For the zone's desired version, or for the one that last changed the record set. */
  propagation: Propagation;
  /** The latest, of all the changes that bear on what was asked about. */
  cachedUntil: string | null;
  rollout: Rollout | null;
  /** Null unless the zone has keys. */
  dnssec: Dnssec | null;
}

const NO_RECORDS: Omit<Lookup, 'version'> = {
  records: [],
  records_left_out: 0,
  web: null,
  web_before: null,
  cached_until: null,
};

export async function readZoneFacts(
  client: TidemarkClient,
  { org, zone, record, signal }: ExplainOptions,
): Promise<ZoneFacts> {
  const desired = await client.call('getPropagation', { params: { org, zone }, signal });
  const { zone_id, desired_version: version } = desired;
  const params = { org, zone: zone_id };
  const body = { version, records: record && [record] };
  const [latest, lookup, rollout] = await Promise.all([
    client.call('getVersion', { params: { ...params, version: String(version) }, signal }),
    desired.kind === 'files' && !record
      ? { ...NO_RECORDS, version }
      : client.call('lookUp', { params, body, signal }),
    desired.rollout &&
      client.call('getRollout', { params: { ...params, rollout: desired.rollout.id }, signal }),
  ]);

  const changedIn = lookup.records.flatMap(({ last_change }) => last_change?.version ?? []);
  const query = { version: changedIn.length > 0 ? Math.max(...changedIn) : version };
  const earlier = await client.call('getPropagation', { params, query, signal });
  const ofRecords = earlier.outcome === 'superseded' ? desired : earlier;
  const isUnchanged = record && changedIn.length === 0;
  const expiries = [
    lookup.cached_until,
    isUnchanged ? null : ofRecords.cached_until,
    record ? null : desired.cached_until,
  ].filter((time) => time !== null);
  return {
    isOneRecord: record !== undefined,
    latest,
    lookup,
    propagation: record ? ofRecords : desired,
    cachedUntil: expiries.sort().at(-1) ?? null,
    rollout,
    dnssec: lookup.dnskeys ? await client.call('getDnssec', { params, signal }) : null,
  };
}
