import type { Endpoint } from '@tidemark/contracts';
import { ownerNameOf, RCODE, SOA_TTL_SECONDS, TYPE } from '@tidemark/dns';
import { askOverTcp, questionFor } from '@tidemark/dns-transport';
import { isParentReady, type Observation } from '@tidemark/dnssec';
import type { SerialNodes } from '@tidemark/rpc';
import type { Queries } from '../database/database.ts';
import type { CertificateParts } from '../parts.ts';
import { readZoneById, type ZoneRow } from '../zones/zone-store.ts';
import type { Check, Notes } from './checks.ts';
import { stateOf } from './review.ts';

const DAY_SECONDS = 86_400;
/** Resolvers keep nothing longer. */
const LONGEST_CACHED_SECONDS = 7 * DAY_SECONDS;
/** Registries give a DS a day at most. A resolver shows only what is left of that. */
export const DS_TTL_SECONDS = 2 * DAY_SECONDS;
const RESOLVER_TIMEOUT_MS = 3000;

/** With no node at all, only a zone that is leaving DNSSEC goes on. */
export function judgeNodes(
  { confirmed, behind, unable }: SerialNodes,
  isLeaving = false,
): Observation['nodes'] {
  if (unable.length > 0) return 'unable';
  return (confirmed > 0 || isLeaving) && behind.length === 0 ? 'confirmed' : 'behind';
}

/** Among the present sets, or those of one name, and the replaced ones that a resolver may still have. */
async function readLongestTtl(
  database: Queries,
  zoneId: string,
  name: string | null = null,
): Promise<number> {
  const [row] = await database.rows<{ ttl: number | null }>(
    `SELECT max(ttl) AS ttl FROM record_sets sets
     LEFT JOIN zone_versions ending ON ending.zone_id = sets.zone_id AND version = until_version
     WHERE sets.zone_id = $1 AND ($2::text IS NULL OR name = $2)
       AND coalesce(created_at > now() - interval '${LONGEST_CACHED_SECONDS} seconds', true)`,
    [zoneId, name],
  );
  return Math.min(Math.max(row?.ttl ?? 0, SOA_TTL_SECONDS), LONGEST_CACHED_SECONDS);
}

export async function beginNotes(
  database: Queries,
  zone: ZoneRow,
  { instance }: Check,
): Promise<Notes> {
  const progress = { ttlSeconds: await readLongestTtl(database, zone.id) };
  return {
    stage: stateOf(zone).stage,
    instance,
    sinceMs: Date.now(),
    serial: zone.serial ?? 0,
    progress,
  };
}

/** Its records are kept as they should be, so only its nodes can be behind. */
export async function observeOwnParent(
  { database, propagation }: CertificateParts,
  parentId: string,
  child: ZoneRow,
): Promise<Observation['parent']> {
  const parent = await readZoneById(database, parentId);
  if (!parent) return null;
  const nodes = await propagation.ask('serial-nodes', {
    zoneId: parentId,
    serial: parent.serial ?? 1,
  });
  if (judgeNodes(nodes) !== 'confirmed') return null;
  const name = ownerNameOf(child.name, parent.name);
  return { isReady: true, dsTtlSeconds: await readLongestTtl(database, parentId, name) };
}

/** All must agree that the parent is ready. One that gives no answer leaves it open. */
export async function askResolvers(
  resolvers: Endpoint[],
  zone: ZoneRow,
): Promise<Observation['parent']> {
  const question = questionFor(zone.name, 'DS');
  const ask = async (resolver: Endpoint): Promise<Observation['parent']> => {
    const { rcode, answers, authorities } = await askOverTcp(
      resolver,
      question,
      RESOLVER_TIMEOUT_MS,
      {
        wantsRecursion: true,
      },
    );
    const records = answers.filter(
      ({ name, type }) => name === zone.name && type === question.type,
    );
    // Only a parent can say that there is none: not a server that refers us on, or that has the zone itself.
    const isDenied = authorities.some(({ name, type }) => type === TYPE.SOA && name !== zone.name);
    const isAnswer = rcode === RCODE.NOERROR || rcode === RCODE.NXDOMAIN;
    if (!isAnswer || (records.length === 0 && !isDenied)) return null;
    const isReady = isParentReady(
      zone.name,
      stateOf(zone),
      records.map(({ data }) => data),
    );
    return { isReady, dsTtlSeconds: Math.max(DS_TTL_SECONDS, records[0]?.ttl ?? 0) };
  };
  const seen = await Promise.all(resolvers.map((resolver) => ask(resolver).catch(() => null)));
  const behind = seen.find((each) => each && !each.isReady);
  return behind ?? (seen.includes(null) ? null : (seen[0] ?? null));
}
