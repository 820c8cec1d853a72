import { type Explanation, listSome } from '@tidemark/contracts';
import type { NodeRecord } from '../reports/fleet-reports.ts';
import { explanations, joinExplanations } from './explanations.ts';
import type { ZoneSnapshot } from './snapshot.ts';
import type { StatusRow } from './status-row.ts';
import { hasVersionAsked, lacksCertificate } from './verdict.ts';

export const CLONED = 'is cloned: two processes poll with its token';

const MOST_MESSAGES = 3;
const MOST_NAMES = 5;
const GROUPED_MESSAGE_LENGTH = 300;

/** A node's own error can name other organisations' zones, so it is only for the operator. */
export function errorShown(row: StatusRow, showsNodeErrors: boolean): string | null {
  const error = row.record?.report.error ?? null;
  if (error === null || showsNodeErrors) return error;
  return 'the reason is shown only to an operator (tidemark ctl nodes show)';
}

export function describeSilence(record: NodeRecord | undefined): string {
  return record ? 'is offline' : 'has no poll on record';
}

export function describeError(error: string): string {
  return `cannot apply its configuration: ${error}`;
}

function faultsOf(row: StatusRow, version: number, showsNodeErrors: boolean): Explanation[] {
  const { rejection, record, silent } = row;
  const error = errorShown(row, showsNodeErrors);
  if (!rejection && !silent && !record?.report.cloned && error === null) return [];
  const refusal =
    rejection && !rejection.pending && `rejected version ${rejection.version}: ${rejection.reason}`;
  // It may not have tried the version that is asked about.
  const isOfEarlier = (rejection?.version ?? 0) < version;
  return explanations({
    rejected: !isOfEarlier && refusal,
    offline: silent && describeSilence(record),
    cloned: record?.report.cloned && CLONED,
    rejected_earlier: isOfEarlier && refusal,
    error: error !== null && describeError(error),
  });
}

function progressOf({ zone, question }: ZoneSnapshot, row: StatusRow): Explanation {
  if (row.status === 'retiring') {
    const message = row.assignment
      ? 'has not confirmed that it stopped serving the zone'
      : 'may hold the zone from before a restart or a restore of the database';
    return { reason: 'retiring', message };
  }
  if (row.holdsAbortedTrial) {
    return { reason: 'aborted_trial', message: "may still serve an aborted rollout's trial" };
  }
  const version = row.appliedVersion === null ? 'no version' : `version ${row.appliedVersion}`;
  const message = `has confirmed ${version}`;
  if (!hasVersionAsked(row, question)) return { reason: 'behind', message };
  if (!lacksCertificate(zone, row, question)) return { reason: 'confirmed', message };
  return {
    reason: 'lacks_certificate',
    message: `${message}, but not the certificate for its hosts`,
  };
}

/** The message follows the node's name. It holds no time, so that it changes only with the facts. */
export function explainRow(
  snapshot: ZoneSnapshot,
  row: StatusRow,
  showsNodeErrors: boolean,
): Explanation {
  if (row.status === 'revoked') return { reason: 'revoked', message: 'is revoked' };
  const faults = faultsOf(row, snapshot.question.version, showsNodeErrors);
  return joinExplanations(faults) ?? progressOf(snapshot, row);
}

/** `edge-1, edge-2 (is offline); edge-3 (has confirmed version 4)` */
export function groupByMessage(nodes: { name: string; message: string }[]): string {
  const namesByMessage = new Map<string, string[]>();
  for (const { name, message } of nodes) {
    const names = namesByMessage.get(message) ?? [];
    names.push(name);
    namesByMessage.set(message, names);
  }
  const groups = [...namesByMessage];
  const shown = groups.slice(0, MOST_MESSAGES).map(([message, names]) => {
    return `${listSome(names.sort(), MOST_NAMES)} (${message.slice(0, GROUPED_MESSAGE_LENGTH)})`;
  });
  const others = groups.slice(MOST_MESSAGES).flatMap(([, names]) => names).length;
  return shown.join('; ') + (others > 0 ? `; and ${others} more` : '');
}
