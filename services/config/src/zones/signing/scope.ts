import type { RecordDiff, RecordSet } from '@tidemark/contracts';
import { APEX, keyOf } from '@tidemark/dns';
import { namesUpToApex } from '@tidemark/dnssec';
import type { Queries } from '../../database/database.ts';
import { prepared } from '../../database/prepared.ts';
import { atEachName } from '../record-store.ts';
import type { Challenge } from '../zone-store.ts';

// Which names a change can affect once it is signed, and the sets that decide them.

const AT_NAMES = prepared(
  `SELECT name, type, ttl, content FROM ${atEachName('until_version IS NULL', 'type')}`,
);

const PLACE = 'reversed_labels(name) COLLATE "C"';
const BELOW_NAMES = prepared(`
  SELECT name, type, ttl, content FROM unnest((SELECT $2::text[])) top, reversed_labels(top) prefix, LATERAL (
    SELECT * FROM record_sets WHERE (zone_id::text) COLLATE "C" = $1 AND until_version IS NULL
      AND ${PLACE} > prefix AND ${PLACE} < prefix || '~'
    ORDER BY ${PLACE} LIMIT (SELECT $3::integer)) sets`);

/** With null, all the sets below each name. */
function readBelow(
  database: Queries,
  zoneId: string,
  names: string[],
  most: number | null,
): Promise<RecordSet[]> {
  // Above another label, an asterisk is spelt as an escape.
  const tops = names.filter((name) => name !== APEX).map((name) => name.replace(/^\*/, '\\042'));
  return database.rows(BELOW_NAMES, [zoneId, tops, most]);
}

function movesCut({ name, type, before, after }: RecordDiff): boolean {
  return (type === 'NS' || type === 'DNAME') && name !== APEX && !(before && after);
}

export async function affectedNames(
  database: Queries,
  zoneId: string,
  diffs: RecordDiff[],
  challenges: Challenge[],
): Promise<Set<string>> {
  const cuts = diffs.filter(movesCut).map(({ name }) => name);
  const belowCuts = cuts.length > 0 ? await readBelow(database, zoneId, cuts, null) : [];
  // A challenge can bring copies of a wildcard to each name above it.
  const challenged = challenges.flatMap(({ name }) => namesUpToApex(name));
  const wildcards = challenged.map((name) => (name === APEX ? '*' : `*.${name}`));
  const edited = [...diffs, ...belowCuts].map(({ name }) => name);
  return new Set([APEX, ...[...edited, ...challenged, ...wildcards].flatMap(namesUpToApex)]);
}

/** The present sets at the names, and enough from below each to tell whether it exists once a trial has deleted some. */
export async function readDecidingSets(
  database: Queries,
  zoneId: string,
  names: string[],
  trial: RecordDiff[],
): Promise<RecordSet[]> {
  const deletions = trial.filter(({ after }) => !after).length;
  const sets = await Promise.all([
    database.rows<RecordSet>(AT_NAMES, [zoneId, names]),
    readBelow(database, zoneId, names, deletions + 1),
  ]);
  return [...new Map(sets.flat().map((set) => [keyOf(set), set])).values()];
}
