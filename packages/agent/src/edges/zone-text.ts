import type { Authority, ZoneBody } from '@tidemark/contracts';
import { apexRecords, renderRecords } from '@tidemark/dns';
import { RenderCache } from '../render-cache.ts';
import { type Chunks, findInFile, hasSameBytes } from '../system/chunks.ts';

const OWN_HEADER = /^; Written by the Tidemark agent for (\S+)\. /;
const SOA_SERIAL = /\sSOA\s+\S+\s+\S+[\s(]+(\d{1,10})\s/;

const recordLines = new RenderCache();

/** The control plane's name servers, if it has any, take the place of the agent's own. */
function compose(zone: ZoneBody, records: Chunks, own: Authority, serial: number): Chunks {
  const apex = apexRecords({ records: zone.records, serial, authority: zone.authority ?? own });
  const header = `; Written by the Tidemark agent for ${zone.name}. Edits are overwritten.\n`;
  // `renderRecords` takes only what a user may set, which an SOA is not.
  const lines = apex.flatMap(({ ttl, type, content }) =>
    content.map((value) => `${zone.name}.\t${ttl}\tIN\t${type}\t${value}\n`),
  );
  return [Buffer.from(header + lines.join('')), ...records];
}

export function isSignedBody({ dnssec }: ZoneBody): boolean {
  return Boolean(dnssec?.keys.length);
}

/** The serial to report. A signed zone's may have had to fall, and the control plane then issues a higher one. */
export function highestSerial(
  zone: ZoneBody,
  written: number | null,
  ...earlier: (number | null)[]
): number | null {
  return isSignedBody(zone)
    ? Math.max(written ?? 0, ...earlier.map((serial) => serial ?? 0))
    : written;
}

export function serialIn(content: Buffer | Chunks | null): number | null {
  const digits = findInFile(SOA_SERIAL, content);
  return digits === undefined ? null : Number(digits);
}

export function zoneNamedIn(text: string): string | null {
  return OWN_HEADER.exec(text)?.[1] ?? null;
}

/**
 * Returns `current` when it will do. The serial is the issued one, unless the file or the server has
 * already had that or a higher one for other content. A zone that 0.1.0 saved has none.
 */
export function renderZoneFile(
  zone: ZoneBody,
  authority: Authority,
  current: Buffer | null,
  servedSerial: number | null = null,
): Chunks {
  const records = recordLines.render(zone.records, (sets) => renderRecords(sets, zone.name));
  // Its signature covers the serial.
  if (isSignedBody(zone)) return compose(zone, records, authority, zone.serial ?? 0);
  const fileSerial = serialIn(current) ?? 0;
  const isOvertaken = Math.max(servedSerial ?? 0, zone.serial ?? 0) > fileSerial;
  const unchanged = isOvertaken ? null : compose(zone, records, authority, fileSerial);
  if (unchanged && hasSameBytes(unchanged, current)) return unchanged;
  const wanted = zone.serial ?? Math.floor(Date.now() / 1000);
  const serial = Math.max(wanted, fileSerial + 1, (servedSerial ?? 0) + 1) % 2 ** 32;
  return compose(zone, records, authority, serial);
}
