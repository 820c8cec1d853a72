import { fullBundleName, isBundle, type Org } from '@tidemark/contracts';
import { normaliseZoneName, selfAndParents } from '@tidemark/dns';
import { beyondLimit, invalid, ProblemError } from '@tidemark/runtime';
import { getPublicSuffix } from 'tldts';
import type { LogTransaction } from '../log/log-writer.ts';
import { adjustZoneCount, lockOrgZones } from '../orgs/store.ts';
import { readNameservers } from '../zones/authority.ts';
import type { Draft } from '../zones/drafts.ts';
import { inField } from '../zones/input.ts';
import { claimName, readPredecessors, type ZoneRow } from '../zones/zone-store.ts';

const WITH_PRIVATE_SUFFIXES = { allowPrivateDomains: true, extractHostname: false };
/** Wider than an IPv4 /16 or an IPv6 /28, which is more than registries give one holder. */
const VAST_REVERSE_ZONE = /^\d+\.in-addr\.arpa$|^(?:[0-9a-f]\.){1,6}ip6\.arpa$/;

/** The owner of such a zone would shut other organisations out, or answer for their name servers. */
async function whyReserved(transaction: LogTransaction, name: string): Promise<string | null> {
  if (getPublicSuffix(name, WITH_PRIVATE_SUFFIXES) === name) return 'is a public suffix';
  if (VAST_REVERSE_ZONE.test(name)) return 'covers the addresses of many holders';
  const { nameservers = [] } = transaction.settings.authority ?? {};
  const servers = [...nameservers, ...(await readNameservers(transaction))];
  const inside = servers.find((server) => selfAndParents(server).includes(name));
  return inside ? `contains the name server ${inside}` : null;
}

export function nameNewZone(org: Org, given: string, asBundle = false): string {
  if (!asBundle) return inField('name', () => normaliseZoneName(given));
  const name = fullBundleName(org.name, given);
  if (name) return name;
  const message =
    "a bundle's must be 1 to 63 letters, digits, hyphens or underscores, and not an id";
  throw invalid([{ field: 'name', message }]);
}

export async function countNewZones(
  transaction: LogTransaction,
  orgId: string,
  count: number,
  dryRun: boolean,
): Promise<void> {
  const { zonesPerOrg } = transaction.settings;
  const added = dryRun ? 0 : count;
  if ((await adjustZoneCount(transaction, orgId, added)) - added + count <= zonesPerOrg) return;
  throw new ProblemError(
    'limit_exceeded',
    `An organisation can have at most ${zonesPerOrg} zones.`,
  );
}

/** The rules for creating a zone. Returns what it takes over from deleted zones of its name. */
export async function claimNewZone(
  transaction: LogTransaction,
  zone: ZoneRow,
  dryRun: boolean,
): Promise<Draft> {
  const { actor } = transaction;
  const { name, org_id: orgId } = zone;
  if (actor.org && !actor.org.create_zones)
    throw new ProblemError(
      'forbidden',
      `Only the operator can create zones for ${actor.org.name}.`,
    );
  if (actor.zones && !actor.zones.includes(name)) throw beyondLimit(actor.zones, `create ${name}`);
  const why =
    actor.role !== 'operator' && !isBundle(name) && (await whyReserved(transaction, name));
  if (why)
    throw new ProblemError('forbidden', `"${name}" ${why}, so only the operator can create it.`);
  // First, so that no other organisation's new zone waits behind it.
  lockOrgZones(transaction, orgId);
  await claimName(transaction, orgId, name);

  await countNewZones(transaction, orgId, 1, dryRun);
  const { lastVersion, ...inherited } = await readPredecessors(transaction, zone);
  return { lastVersion, inherited };
}
