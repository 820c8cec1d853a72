import { count, describeCaches, type Explanation, isBundle, listSome } from '@tidemark/contracts';
import { explanations } from './explanations.ts';
import { declaredRoles, needsWeb } from './roles.ts';
import type { ZoneSnapshot } from './snapshot.ts';
import type { StatusRow } from './status-row.ts';
import { certificateWaitOf, emptyPoolsOf, isConfirming, mustServe, poolsAsked } from './verdict.ts';

function namesOf(rows: StatusRow[]): string {
  return listSome(rows.map(({ node }) => node.name));
}

function describeLeftOut(rows: StatusRow[], kind: string): string | null {
  return rows.length > 0
    ? `Left out ${count(rows.length, `${kind} node`)}: ${namesOf(rows)}.`
    : null;
}

function describePools(pools: string[], lack: string): string | null {
  const subject = pools.length === 1 ? `Pool ${pools[0]} has` : `Pools ${pools.join(', ')} have`;
  return pools.length > 0 ? `${subject} ${lack}, so nothing is served there.` : null;
}

function describeRollout({ evidence, zone }: ZoneSnapshot): string | null {
  const rollout = evidence.index.rollouts.latestOf(zone.id);
  if (!rollout || rollout.deleted) return null;
  if (rollout.state === 'aborted') return 'An aborted rollout is not withdrawn yet.';
  return `A rollout is ${rollout.state}. Its change is not a version yet, and only some nodes serve it.`;
}

export function describeOverwrite({ question }: ZoneSnapshot): string {
  const { overwrittenBy: later } = question;
  const edit = later
    ? `version ${later.version}, by ${JSON.stringify(later.author)},`
    : 'a later version';
  return `${edit} changed the same setting or record set again`;
}

export function evidenceOf({ record }: StatusRow, zone: ZoneSnapshot['zone']): string {
  const ofBundles = isBundle(zone.name) ? record?.report.bundleEvidence : undefined;
  return ofBundles ?? record?.report.evidence ?? 'reported';
}

/** What a yes leaves out, or would. */
export function caveatsOf(
  snapshot: ZoneSnapshot,
  propagated: boolean,
  cachedUntilMs: number | null,
): Explanation[] {
  const { evidence, zone, rows, question } = snapshot;
  const drained = rows.filter((row) => row.drained);
  const others = rows.filter((row) => !row.drained && row.status !== 'revoked');
  const ignored = others.filter((row) => row.silent && question.ignoreOffline);
  const retiring = others.filter((row) => row.status === 'retiring' && !ignored.includes(row));
  // With no node at all, the verdict itself says so.
  const emptyPools = others.some(mustServe) ? emptyPoolsOf(snapshot) : [];
  const drainedPools = poolsAsked(zone, question).filter((pool) => {
    const isInPool = ({ node }: StatusRow): boolean => node.pool === pool;
    return propagated && drained.some(isInPool) && !others.some(isInPool);
  });
  const isUnchecked = (row: StatusRow): boolean =>
    evidenceOf(row, zone) !== 'served' && isConfirming(zone, row, question);
  const isWebAssumed =
    needsWeb(zone) &&
    question.role !== 'dns' &&
    zone.pools.length > 0 &&
    !others.some(({ record }) => declaredRoles(record?.report)?.includes('web'));
  const awaited = zone.certificateWaits?.find(({ endedIn }) => !endedIn);
  const settledIn = certificateWaitOf(zone, question)?.endedIn ?? question.version;
  const hosts = evidence.index.zoneVersion(zone.id, settledIn)?.hostsWithoutHttps;

  return explanations({
    drained: describeLeftOut(drained, 'drained'),
    offline: describeLeftOut(ignored, 'offline'),
    empty_pools: describePools(emptyPools, 'no node'),
    drained_pools: describePools(drainedPools, 'only drained nodes'),
    retiring:
      propagated && retiring.length > 0 && `It has yet to be dropped by ${namesOf(retiring)}.`,
    rollout: describeRollout(snapshot),
    certificate_pending:
      propagated &&
      awaited &&
      `Version ${awaited.from} brought hosts that have no certificate yet.`,
    no_certificate:
      hosts && `No certificate covers ${listSome(hosts)}, so there is no HTTPS there.`,
    overwritten:
      propagated && question.overwrittenBy && `Since then, ${describeOverwrite(snapshot)}.`,
    assumed_role: propagated && isWebAssumed && 'No node says that it runs a web server.',
    unchecked:
      propagated && rows.some(isUnchecked) && 'Not every node asks its server before it confirms.',
    caches: describeCaches(cachedUntilMs, evidence.nowMs),
  });
}
