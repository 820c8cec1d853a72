import { renderRecords, renderZoneFileHeader, toServedSet } from '../../packages/dns/src/index.ts';
import { compareRecordSets } from '../../packages/dns/src/records/record-sets.ts';

/** A whole zone file at once. The config service streams the same text. */
export function renderZoneFile(zone) {
  const servers = zone.records.find((set) => set.name === '@' && set.type === 'NS');
  const header = renderZoneFileHeader(zone, servers);
  return (
    header + renderRecords(zone.records.toSorted(compareRecordSets).map(toServedSet), zone.name)
  );
}
