import {
  count,
  type Explanation,
  isBundle,
  STATUSES_BY_URGENCY,
  shortName,
} from '@tidemark/contracts';
import { undoneBy } from '../log/ancestry.ts';
import { cachedUntilMs } from './cached-until.ts';
import { caveatsOf, describeOverwrite } from './caveats.ts';
import { isLagging } from './decide-status.ts';
import type { Evidence } from './evidence.ts';
import { explainRow, groupByMessage } from './row-wording.ts';
import type { ZoneSnapshot } from './snapshot.ts';
import type { StatusRow } from './status-row.ts';
import {
  blocksVerdict,
  type Decision,
  decide,
  hasUnconfirmedRemoval,
  isConfirming,
  missingRoles,
  mustServe,
  poolsAsked,
  type Reason,
} from './verdict.ts';

export interface JudgedRow extends Explanation {
  row: StatusRow;
  name: string;
  blocks: boolean;
}

export interface Verdict extends Decision {
  message: string;
  /** The part of the message that gives the reason. */
  why: string;
  /** No node is there to confirm it, or one that blocks it is offline, rejects it or lags. */
  stuck: boolean;
  caveats: Explanation[];
  cachedUntilMs: number | null;
  rows: JudgedRow[];
}

/** Of a node that blocks a verdict: waiting will not help. */
export function isStuck({ timing, nowMs }: Evidence, { row, reason }: JudgedRow): boolean {
  return row.silent || reason === 'rejected' || isLagging(row.pendingSinceMs, timing, nowMs);
}

/** Decides and words the verdict. Every interface only shows this. */
export function judge(snapshot: ZoneSnapshot, showsNodeErrors = false): Verdict {
  const { evidence, zone, question } = snapshot;
  const decision = decide(snapshot);
  const { propagated, outcome, reason } = decision;
  const isOpen = outcome === 'waiting' || outcome === 'no_nodes' || reason === 'changed_again';
  const awaitsNodes = isOpen && reason !== 'no_such_version';
  const rows = snapshot.rows.map((row) => ({
    row,
    name: row.node.name,
    blocks:
      awaitsNodes && (blocksVerdict(zone, row, question) || hasUnconfirmedRemoval(row, question)),
    ...explainRow(snapshot, row, showsNodeErrors),
  }));
  const blocking = rows.filter(({ blocks }) => blocks);

  const cachedMs = propagated ? cachedUntilMs(snapshot) : null;
  const state = `${propagated ? 'propagated' : 'not propagated'}${describeScope(snapshot)}`;
  const why = explain(snapshot, reason, blocking);
  return {
    ...decision,
    message: `Version ${question.version} of ${shortName(zone.name)} is ${state}${propagated && outcome !== 'done' ? ', but' : ':'} ${why}.`,
    why,
    stuck: outcome === 'no_nodes' || blocking.some((judged) => isStuck(evidence, judged)),
    caveats: caveatsOf(snapshot, propagated, cachedMs),
    cachedUntilMs: cachedMs,
    rows,
  };
}

/** For where no rows are shown. */
export function withNodesBehind({ message, rows }: Verdict): string {
  const blocking = rows.filter(({ blocks }) => blocks);
  return blocking.length > 0 ? `${message} Behind: ${groupByMessage(blocking)}.` : message;
}

function describeScope({ question: { role, pool } }: ZoneSnapshot): string {
  return `${role ? ` to the ${role} nodes` : ''}${pool ? ` in pool ${pool}` : ''}`;
}

function describeBlocking(blocking: JudgedRow[]): string {
  const counts = STATUSES_BY_URGENCY.flatMap((status) => {
    const amount = blocking.filter(({ row }) => row.status === status).length;
    return amount > 0 ? `${amount} ${status}` : [];
  });
  return `waiting for ${count(blocking.length, 'node')} (${counts.join(', ')})`;
}

function explain(snapshot: ZoneSnapshot, reason: Reason, blocking: JudgedRow[]): string {
  const { zone, rows, omitted = 0, question } = snapshot;
  const pools = poolsAsked(zone, question).join(', ');
  const confirms = (row: StatusRow): boolean => isConfirming(zone, row, question);
  switch (reason) {
    case 'confirmed': {
      const counted = rows.filter((row) => mustServe(row) && !row.drained);
      const total = count(counted.length + omitted, 'node');
      return `${counted.filter(confirms).length + omitted} of ${total} confirmed`;
    }
    case 'withdrawn':
      return `the zone is ${zone.deleted ? 'deleted and ' : ''}withdrawn`;
    case 'awaiting_nodes': {
      if (blocking.length > 0) return describeBlocking(blocking);
      const [role] = missingRoles(snapshot, confirms);
      return `every ${role ? `${role} ` : ''}node is offline or drained, and one must confirm it`;
    }
    case 'awaiting_removal':
      if (blocking.length === 0) return 'no node in service has confirmed that it dropped the zone';
      return `${count(blocking.length, 'node')} may still serve the zone, and should not`;
    case 'awaiting_certificate':
      return 'it waits for the certificate for its hosts; `certs show` follows the attempts';
    case 'no_such_version':
      return `it does not exist yet, and the latest is ${zone.version}`;
    case 'no_nodes':
      if (rows.some(mustServe)) return `every node in ${pools} is drained`;
      if (isBundle(zone.name) && !question.role)
        return `no node in its pools (${pools}) names ${zone.name} in its settings`;
      return `there is no ${question.role ? `${question.role} ` : ''}node in its pools (${pools})`;
    case 'missing_role': {
      const roles = missingRoles(snapshot, (row) => !row.drained).join(' or ');
      return `no node with the ${roles} role is in service in its pools (${pools})`;
    }
    case 'not_in_pool':
      return zone.pools.length === 0 ? 'the zone has no pools' : 'the zone is not in that pool';
    case 'change_lost':
      return "that change is not in the zone's history, as after a restore or a re-creation";
    case 'undone': {
      const rollback = undoneBy(zone, question.version);
      return `it was undone by version ${rollback?.version}, a rollback by ${JSON.stringify(rollback?.author)}`;
    }
    case 'rejected_and_overwritten':
      return `a node rejected it, and then ${describeOverwrite(snapshot)}`;
    case 'overwritten':
      return `${describeOverwrite(snapshot)}, and whether a node had rejected it is no longer certain`;
    case 'certificate_given_up':
      return 'a later version gave up the certificate for its hosts';
    case 'changed_again':
      return `the zone changed again, to version ${zone.version}, before the nodes that it retired had left`;
    case 'deleted':
      return 'the zone was deleted';
  }
}
