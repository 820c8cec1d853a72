import { type LeftOutName, LIMITS } from '@tidemark/contracts';
import { covers } from '@tidemark/dns';
import { NamesRefused } from './authority.ts';
import { isWildcard, recentRefusals } from './names.ts';
import type { Job } from './order.ts';
import { isAboutToExpire } from './schedule.ts';
import type { IssuanceRow } from './store.ts';

export function toStoredText(text: string): string {
  return text.replaceAll('\0', '').slice(0, LIMITS.nodeMessageLength);
}

/** A fault that may pass must not cost a host the HTTPS that it has, until the others' is at stake too. */
export function mustKeep({ current }: Job, name: string): boolean {
  return current !== undefined && covers(current.names, name) && !isAboutToExpire(current);
}

function refusedIn({ names }: Job, { refusals, message }: NamesRefused): LeftOutName[] {
  if (refusals.length > 0) return refusals.filter(({ name }) => names.includes(name));
  const words = message.split(/[^\w*.-]+/).map((word) => word.replace(/\.$/, ''));
  return names.filter((name) => words.includes(name)).map((name) => ({ name, reason: message }));
}

/** What to store so that the next order goes without the names that the CA refused. Null if that would not help. */
export function planWithoutRefused(job: Job, error: unknown): Partial<IssuanceRow> | null {
  if (!(error instanceof NamesRefused)) return null;
  const refused = refusedIn(job, error);
  // The CAA record can be in a parent zone elsewhere, and CAs do not always say which name it forbids.
  const wildcards = job.names.filter(isWildcard);
  const isForCaa = ({ name, reason }: LeftOutName): boolean =>
    /\bCAA\b/.test(reason) &&
    (name === `*.${job.zone.name}` || (error.refusals.length === 0 && name === job.zone.name));
  const blamesCaa = refused.length > 0 ? refused.some(isForCaa) : /\bCAA\b/.test(error.message);
  if (blamesCaa && wildcards.length > 0)
    return wildcards.some((name) => mustKeep(job, name))
      ? null
      : { wildcard_refused_at: new Date() };

  const leavesSome =
    refused.length > 0 && job.names.some((name) => !refused.some((each) => each.name === name));
  if (!leavesSome || refused.some(({ name }) => mustKeep(job, name))) return null;
  const added = refused.map(({ name, reason }) => ({
    name,
    reason: toStoredText(reason),
    atMs: Date.now(),
  }));
  return { refusals: [...recentRefusals(job.row), ...added] };
}
