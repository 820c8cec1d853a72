import { isBundle, type RecordDiff, type RecordSet } from '@tidemark/contracts';
import {
  matchesAny,
  normalisePattern,
  type ParsedZoneFile,
  type ParseOptions,
  parseZoneFileInSteps,
  ZoneFileError,
} from '@tidemark/dns';
import { invalid, ProblemError } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { checkRecordSets, diffRecordSets } from './diff.ts';
import type { Draft } from './drafts.ts';
import { inField } from './input.ts';
import { readVersion } from './record-store.ts';
import { runInSlices, shareThread } from './time-slices.ts';
import type { ZoneRow } from './zone-store.ts';

const GUARDED_FROM_RECORDS = 10;
const LARGEST_UNFORCED_SHARE = 0.3;

export async function readZoneFile(
  file: Uint8Array,
  zone: string,
  options: ParseOptions,
): Promise<ParsedZoneFile> {
  try {
    return await runInSlices(parseZoneFileInSteps(file, zone, options));
  } catch (error) {
    if (!(error instanceof ZoneFileError)) throw error;
    const errors = error.problems.map(({ line, message }) => ({ field: `line ${line}`, message }));
    throw invalid(errors, 'invalid_zone_file');
  }
}

/** A file that was cut short looks like this. A value that is replaced does not count as deleted. Returns the notices. */
export function guardMassDeletion(
  zone: ZoneRow,
  diffs: RecordDiff[],
  { force, dryRun }: { force?: boolean; dryRun: boolean },
): string[] {
  let deleted = 0;
  for (const { before, after } of diffs) {
    deleted += Math.max(0, (before?.content.length ?? 0) - (after?.content.length ?? 0));
  }
  const total = zone.record_count;
  if (total < GUARDED_FROM_RECORDS || deleted / total <= LARGEST_UNFORCED_SHARE) return [];
  const loss = isBundle(zone.name)
    ? `This deletes ${deleted} of the bundle's ${total} files`
    : `The file deletes ${deleted} of the zone's ${total} records`;
  if (force) return [`${loss}.`];
  const warning = `${loss}, which needs --force (force=true).`;
  // A dry run only warns, so that the caller can see the diff before deciding to force it.
  if (dryRun) return [warning];
  throw new ProblemError('force_required', warning);
}

/** The wanted sets, with those that match a pattern left as they are now. */
async function keepIgnored(
  { name }: ZoneRow,
  current: RecordSet[],
  wanted: RecordSet[],
  ignore: string[],
): Promise<RecordSet[]> {
  if (ignore.length === 0) return wanted;
  const isIgnored = matchesAny(
    ignore.map((pattern, place) =>
      inField(`ignore[${place}]`, () => normalisePattern(pattern, [name])),
    ),
  );
  const sets: RecordSet[] = [];
  for (const [given, keepsIgnored] of [
    [current, true],
    [wanted, false],
  ] as const) {
    for (const set of given) {
      if (isIgnored(set) === keepsIgnored) sets.push(set);
      await shareThread();
    }
  }
  await checkRecordSets(sets, name);
  return sets;
}

export async function draftImport(
  database: Queries,
  zone: ZoneRow,
  { records, notices, serial }: ParsedZoneFile,
  options: { force?: boolean; dryRun: boolean; ignore?: string[] },
): Promise<Draft> {
  const current = await readVersion(database, zone.id, zone.version);
  const wanted = await keepIgnored(zone, current, records, options.ignore ?? []);
  const diffs = await diffRecordSets(current, wanted);
  return {
    records: diffs,
    replacesRecords: true,
    notices: [...notices, ...guardMassDeletion(zone, diffs, options)],
    serialAbove: serial,
  };
}
