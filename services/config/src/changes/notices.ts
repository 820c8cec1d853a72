import {
  describeCut,
  findTxtSlip,
  isBundle,
  listSome,
  type RecordDiff,
  shortName,
} from '@tidemark/contracts';
import { canSeeZone } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { hasNodeFor } from '../nodes/impact.ts';
import type { Draft } from '../zones/drafts.ts';
import type { HiddenSet, Hiding } from '../zones/hiding.ts';
import { findHostsLosingWildcard } from '../zones/wildcards.ts';
import type { ZoneRow } from '../zones/zone-store.ts';
import { findOriginNotices } from './origin-notices.ts';

const CUTS_NAMED = 10;

/** One sentence for each cut, so that a change of any size gets a short list. */
function perCut(hidden: HiddenSet[], sentence: (sets: string, cut: string) => string): string[] {
  const labelsByCut = new Map<string, string[]>();
  for (const { label, cut } of hidden) {
    const described = describeCut(cut);
    const isNamed = labelsByCut.has(described) || labelsByCut.size < CUTS_NAMED;
    const key = isNamed ? described : 'another delegation or zone';
    const labels = labelsByCut.get(key) ?? [];
    labels.push(label);
    labelsByCut.set(key, labels);
  }
  return [...labelsByCut].map(([cut, labels]) => sentence(listSome(labels), cut));
}

export async function noteNoNode(
  database: Queries,
  zone: ZoneRow,
  next: ZoneRow,
): Promise<string[]> {
  const changesPools = zone.version > 0 && String(next.pools) !== String(zone.pools);
  if (!changesPools || next.deleted || (await hasNodeFor(database, next))) return [];
  const pools = listSome(next.pools);
  const lack = isBundle(zone.name) ? `no node in ${pools} names it` : `no node is in ${pools}`;
  return [
    `This leaves ${shortName(zone.name)} on no node, since ${pools ? lack : 'it has no pool'}.`,
  ];
}

function noteTxtSlips(records: RecordDiff[]): string[] {
  const labelsBySlip = new Map<string, Set<string>>();
  for (const { name, before, after } of records.filter(({ type }) => type === 'TXT')) {
    for (const value of after?.content ?? []) {
      const slip = findTxtSlip(value);
      if (!slip || before?.content.includes(value)) continue;
      labelsBySlip.set(slip, (labelsBySlip.get(slip) ?? new Set()).add(`${name}/TXT`));
    }
  }
  return [...labelsBySlip].map(
    ([slip, labels]) =>
      `A value of ${listSome([...labels])} ${slip}, which edges will serve as part of it. ` +
      'Give plain text, or several strings as ("one" "two").',
  );
}

async function noteBlockedWildcards(
  database: Queries,
  zone: ZoneRow,
  records: RecordDiff[],
  wildcards: Hiding['wildcards'],
): Promise<string[]> {
  const losing = await findHostsLosingWildcard(database, zone.id, records, wildcards);
  const [first] = losing.values();
  if (!first) return [];
  return [
    `${listSome([...losing.keys()])} will have no address: a wildcard such as ${first.wildcard} does not answer ` +
      `for a name that a record such as ${first.by} makes exist. Give the name its own.`,
  ];
}

/** Says where a valid change will not do what was probably meant. */
export async function findNotices(
  transaction: LogTransaction,
  zone: ZoneRow,
  next: ZoneRow,
  { records = [] }: Draft,
  { written, existing, wildcards }: Hiding,
): Promise<string[]> {
  const readable = existing.filter((set) => canSeeZone(transaction.actor, set.zone));
  const notices = [
    ...perCut(written, (sets, cut) => `No edge will answer with ${sets}, which ${cut} hides.`),
    ...perCut(
      readable,
      (sets, cut) => `Edges will stop answering with ${sets}, which ${cut} hides.`,
    ),
  ];
  if (readable.length < existing.length) {
    notices.push(
      `Edges will stop answering with records of a zone above ${zone.name}, which this token cannot read.`,
    );
  }
  return [
    ...notices,
    ...(await noteNoNode(transaction, zone, next)),
    ...noteTxtSlips(records),
    ...(await noteBlockedWildcards(transaction, zone, records, wildcards)),
    ...(await findOriginNotices(transaction, zone, next)),
  ];
}
