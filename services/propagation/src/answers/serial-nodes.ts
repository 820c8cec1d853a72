import { DNSSEC_CAPABILITY } from '@tidemark/contracts';
import { lackedCapabilities, mustServe, type StatusRow, type ZoneSnapshot } from '@tidemark/core';
import type { SerialNodes } from '@tidemark/rpc';

const MOST_NAMED = 100;

function confirmedSerial({ evidence: { index }, zone }: ZoneSnapshot, row: StatusRow): number {
  const cursor = row.record?.report.applied;
  const entry = cursor && index.zoneAt(zone.id, cursor.revision);
  // A refusal may be of a serial alone, which leaves the version as it was.
  const isServed = mustServe(row) && !row.rejection && row.appliedVersion === entry?.version;
  return cursor && entry && isServed ? index.serials.serialAt(entry, cursor.revision) : 0;
}

function isUnable({ zone }: ZoneSnapshot, row: StatusRow): boolean {
  const capabilities = row.record?.report.capabilities;
  const lacked = capabilities ? lackedCapabilities(capabilities, zone, 'dns') : [];
  return mustServe(row) && lacked.includes(DNSSEC_CAPABILITY);
}

export function nodesBySerial(
  snapshot: ZoneSnapshot,
  serial: number,
  skipsUnable: boolean,
): SerialNodes {
  const rows = snapshot.rows.filter(
    (row) => row.status !== 'revoked' && !(skipsUnable && isUnable(snapshot, row)),
  );
  const behind = rows.filter((row) => confirmedSerial(snapshot, row) < serial);
  const unable = behind.filter((row) => isUnable(snapshot, row));
  const namesOf = (some: StatusRow[]): string[] =>
    some.slice(0, MOST_NAMED).map(({ node }) => node.name);
  return {
    confirmed: rows.length - behind.length,
    behind: namesOf(behind),
    unable: namesOf(unable),
  };
}
