import { describeHost } from '@tidemark/contracts';
import { boundRanges, type CertificateWait } from '@tidemark/core';
import { covers, fullOwnerName, HOST_TYPES, hasOrigin } from '@tidemark/dns';
import type { Queries } from '../database/database.ts';
import type { Draft } from '../zones/drafts.ts';
import { listedHostsOf, readHosts } from '../zones/hosts.ts';
import type { ZoneRow } from '../zones/zone-store.ts';
import { readNames } from './issuance/names.ts';
import { findIssuance } from './issuance/store.ts';
import { findCertificate } from './store.ts';

// With tls=auto, a version that brings a host is not propagated until a certificate covers it.

const NAMED_HOSTS = 10;

interface Tracked {
  waits: CertificateWait[];
  hostsWithoutHttps: string[];
}

export function awaitsCertificate({ certificate_waits }: ZoneRow): boolean {
  return certificate_waits?.some(({ endedIn }) => !endedIn) ?? false;
}

/** Without an origin nothing is proxied, and nothing is ordered. */
function tlsModeOf({ settings, deleted }: ZoneRow): string {
  return (!deleted && hasOrigin(settings) && settings.tls) || 'off';
}

/** Whether hosts that were only in DNS may now be proxied. */
function mayProxyMore({ settings: before }: ZoneRow, { settings: after }: ZoneRow): boolean {
  const kept = new Set(after.hosts?.map(describeHost));
  const hadOrigin = new Set(before.hosts?.filter(({ origin }) => origin).map(({ name }) => name));
  return (
    Boolean(after.origin && !before.origin) ||
    (before.hosts ?? []).some((host) => host.proxy === false && !kept.has(describeHost(host))) ||
    (after.hosts ?? []).some(
      ({ name, origin }) => origin && name.startsWith('*') && !hadOrigin.has(name),
    )
  );
}

/** As full names. Null if the version may bring any, as when it turns HTTPS on. */
function findNewHosts(zone: ZoneRow, next: ZoneRow, { records = [] }: Draft): string[] | null {
  if (tlsModeOf(zone) !== tlsModeOf(next) || mayProxyMore(zone, next)) return null;
  const listedBefore = new Set(listedHostsOf(zone));
  const listed = listedHostsOf(next).filter((host) => !listedBefore.has(host));
  const added = records.filter(({ type, before }) => !before && HOST_TYPES.includes(type));
  return [...listed, ...added.map(({ name }) => fullOwnerName(name, zone.name))];
}

function endWaits(
  waits: CertificateWait[],
  endedIn: number,
  isGivenUp: boolean,
): CertificateWait[] {
  const ending = isGivenUp ? { endedIn, isGivenUp } : { endedIn };
  return waits.map((wait) => (wait.endedIn ? wait : { ...wait, ...ending }));
}

function addWait(waits: CertificateWait[], version: number): CertificateWait[] {
  const last = waits.at(-1);
  if (last && !last.endedIn && last.to === version - 1)
    return waits.with(-1, { ...last, to: version });
  return boundRanges([...waits, { from: version, to: version }]);
}

/** The version's records must be written. */
export async function trackCertificate(
  database: Queries,
  zone: ZoneRow,
  next: ZoneRow,
  draft: Draft,
): Promise<Tracked> {
  const waits = zone.certificate_waits ?? [];
  const mode = tlsModeOf(next);
  if (mode === 'off') return { waits: endWaits(waits, next.version, true), hostsWithoutHttps: [] };

  const isWaiting = awaitsCertificate(zone);
  const unchanged = { waits, hostsWithoutHttps: [] };
  const brought = findNewHosts(zone, next, draft);
  if (!isWaiting && brought?.length === 0) return unchanged;
  const { names = [] } = draft.certificate ?? (await findCertificate(database, next)) ?? {};
  if (!isWaiting && brought?.every((host) => covers(names, host))) return unchanged;

  const hosts = await readHosts(database, next, listedHostsOf(next));
  const uncovered = hosts.filter((host) => !covers(names, host));
  const { needed } = await readNames(database, next, await findIssuance(database, zone.id));
  const awaited = new Set(needed.filter((host) => !covers(names, host)));
  const isOrdered = (host: string): boolean => mode === 'auto' && awaited.has(host);
  if (isWaiting && !uncovered.some(isOrdered)) {
    // Its owner can also end it by dropping the host, which has then never had HTTPS.
    const isGivenUp =
      awaited.size > 0 || !(draft.certificate || draft.challenges || draft.endsCertificateWait);
    const hostsWithoutHttps = uncovered.slice(0, NAMED_HOSTS);
    return { waits: endWaits(waits, next.version, isGivenUp), hostsWithoutHttps };
  }

  const newHosts = new Set(brought ?? hosts);
  const lacking = uncovered.filter((host) => newHosts.has(host));
  // Its challenges follow at once, and must not make the latest version a yes.
  const followsWait = isWaiting && draft.challenges && waits.at(-1)?.to === zone.version;
  return {
    waits: followsWait || lacking.some(isOrdered) ? addWait(waits, next.version) : waits,
    hostsWithoutHttps: lacking.filter((host) => !isOrdered(host)).slice(0, NAMED_HOSTS),
  };
}
