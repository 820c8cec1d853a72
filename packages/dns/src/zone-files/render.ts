import { DEFAULT_TTL_SECONDS, type RecordSet } from '@tidemark/contracts';
import { normaliseZoneName } from '../names/names.ts';
import { PLACEHOLDER_SERVER } from '../records/record-sets.ts';

export const EXPORT_MARK = 'exported from Tidemark';
const SOA_MAILBOX = 'hostmaster.tidemark.invalid.';
// Refresh, retry, expire and negative caching.
const SOA_TIMERS_SECONDS = [7200, 3600, 1_209_600, 300];

/** What precedes the records. An import leaves out those that are added here to make it load. */
export function renderZoneFileHeader(
  zone: { name: string; version: number },
  servers: RecordSet | undefined,
): string {
  const name = normaliseZoneName(zone.name);
  const apex = `${name}.\t${DEFAULT_TTL_SECONDS}\tIN`;
  const soa = [servers?.content[0] ?? PLACEHOLDER_SERVER, SOA_MAILBOX, zone.version];
  const lines = [
    `; ${name}, version ${zone.version}, ${EXPORT_MARK}`,
    `$ORIGIN ${name}.`,
    `${apex}\tSOA\t${[...soa, ...SOA_TIMERS_SECONDS].join(' ')}`,
  ];
  if (!servers) {
    lines.push(`${apex}\tNS\t${PLACEHOLDER_SERVER} ; replace this to serve the zone elsewhere`);
  }
  return `${lines.join('\n')}\n`;
}
