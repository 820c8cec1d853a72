import type { ZoneBody } from '@tidemark/contracts';
import { NEGATIVE_TTL_SECONDS, renderRecords, SOA_TTL_SECONDS } from '@tidemark/dns';
import { RenderCache } from '../render-cache.ts';

const OWN_HEADER = /^; Written by the Tidemark agent for (\S+)\. /;
const SOA_SERIAL = /\sSOA\s+\S+\s+\S+[\s(]+(\d{1,10})\s/;
/** Refresh, retry, expire, and the TTL of negative answers. */
const SOA_TIMERS = `3600 600 1209600 ${NEGATIVE_TTL_SECONDS}`;

const recordLines = new RenderCache();

/** What a zone file needs that the control plane does not hold. */
export interface Authority {
  nameservers: string[];
  hostmaster?: string | undefined;
}

function compose(zone: ZoneBody, records: string, authority: Authority, serial: number): string {
  const { nameservers, hostmaster = `hostmaster.${nameservers[0]}` } = authority;
  const apex = `${zone.name}.\t${SOA_TTL_SECONDS}\tIN`;
  const hasOwnNameservers = zone.records.some(({ name, type }) => name === '@' && type === 'NS');
  return [
    `; Written by the Tidemark agent for ${zone.name}. Edits are overwritten.\n`,
    `${apex}\tSOA\t${nameservers[0]}. ${hostmaster}. ${serial} ${SOA_TIMERS}\n`,
    ...(hasOwnNameservers ? [] : nameservers.map((server) => `${apex}\tNS\t${server}.\n`)),
    records,
  ].join('');
}

export function serialIn(text: string | null): number | null {
  const digits = SOA_SERIAL.exec(text ?? '')?.[1];
  return digits === undefined ? null : Number(digits);
}

export function zoneNamedIn(text: string): string | null {
  return OWN_HEADER.exec(text)?.[1] ?? null;
}

/**
 * Returns `current` when it will do. The serial is the issued one, unless the file or the server has
 * already had that or a higher one for other content. A 0.1.0 control plane issues none.
 */
export function renderZoneFile(
  zone: ZoneBody,
  authority: Authority,
  current: string | null,
  servedSerial: number | null = null,
): string {
  const records = recordLines
    .render(zone.records, (sets) => renderRecords(sets, zone.name))
    .join('');
  const fileSerial = serialIn(current) ?? 0;
  const isOvertaken = Math.max(servedSerial ?? 0, zone.serial ?? 0) > fileSerial;
  if (!isOvertaken && compose(zone, records, authority, fileSerial) === current) return current;
  const wanted = zone.serial ?? Math.floor(Date.now() / 1000);
  const serial = Math.max(wanted, fileSerial + 1, (servedSerial ?? 0) + 1) % 2 ** 32;
  return compose(zone, records, authority, serial);
}
