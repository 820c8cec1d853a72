import type { Authority, RecordSet } from '@tidemark/contracts';

/** Also that of the NS records which an edge adds to a zone that has none. */
export const SOA_TTL_SECONDS = 3600;

/** How long a resolver may keep the answer that a name or a record set does not exist. */
export const NEGATIVE_TTL_SECONDS = 300;

/** Refresh, retry, expire, and the TTL of negative answers. */
const SOA_TIMERS = `3600 600 1209600 ${NEGATIVE_TTL_SECONDS}`;

/** A zone's SOA, and its NS records unless it has its own. */
export function apexRecords(zone: {
  records: RecordSet[];
  serial: number;
  authority: Authority;
}): RecordSet[] {
  const { nameservers, hostmaster = `hostmaster.${nameservers[0]}` } = zone.authority;
  const apex = { name: '@', ttl: SOA_TTL_SECONDS };
  const soa = {
    ...apex,
    type: 'SOA',
    content: [`${nameservers[0]}. ${hostmaster}. ${zone.serial} ${SOA_TIMERS}`],
  };
  if (zone.records.some(({ name, type }) => name === '@' && type === 'NS')) return [soa];
  return [soa, { ...apex, type: 'NS', content: nameservers.map((server) => `${server}.`) }];
}
