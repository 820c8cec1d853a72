import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { PollRequest } from '@tidemark/contracts';
import { capabilitiesTagOf } from './capabilities.ts';
import type { StoredReport } from './stored.ts';

const MAX_POLLS = 128;
/** From here on, more polls no longer make the round trip much cheaper for each. */
const ENOUGH_POLLS = 32;
const PLAIN_POLL_DELAY_MS = 5;
const HELD_POLL_DELAY_MS = 30;

/** Polls that go to Redis in one round trip. Most say the same, and that is sent only once. */
export class PollBatch {
  readonly recorded: Promise<void>;
  settle: (result: Promise<void>) => void = () => {};
  readonly #lines: string[] = [];
  readonly #reports: (string | number)[][] = [];
  readonly #openedAtMs = performance.now();
  #last: PollRequest | null = null;
  #hasPlainPoll = false;

  constructor() {
    this.recorded = new Promise((resolve) => {
      this.settle = resolve;
    });
  }

  get size(): number {
    return this.#lines.length;
  }

  get isFull(): boolean {
    return this.size >= (this.#hasPlainPoll ? ENOUGH_POLLS : MAX_POLLS);
  }

  /** A poll that asks to be held loses nothing by a longer wait for others to join it. */
  get canWait(): boolean {
    const ageMs = performance.now() - this.#openedAtMs;
    return ageMs < (this.#hasPlainPoll ? PLAIN_POLL_DELAY_MS : HELD_POLL_DELAY_MS);
  }

  add(nodeId: string, poll: PollRequest): void {
    if (!this.#last || !isSamePlainReport(this.#last, poll)) {
      const report = JSON.stringify(toStored(poll));
      this.#reports.push([Number(hasCursor(poll)), hash('sha1', report, 'base64url'), report]);
      this.#last = poll;
    }
    const bootId = encodeURIComponent(poll.boot_id ?? '');
    this.#lines.push(`${nodeId} ${bootId} ${poll.seq ?? ''} ${this.#reports.length - 1}`);
    this.#hasPlainPoll ||= !poll.wait;
  }

  /** The polls and their distinct reports, as record-polls.lua takes them. */
  toArguments(): (string | number)[] {
    return [this.#lines.join('\n'), ...this.#reports.flat()];
  }
}

function hasCursor({ applied, after, partly_applied }: PollRequest): boolean {
  return Boolean(applied ?? after ?? partly_applied);
}

function isPlain(poll: PollRequest): boolean {
  return !poll.rejected?.length && !poll.trials?.length && !poll.error && !poll.partly_applied;
}

function isSamePlainReport(a: PollRequest, b: PollRequest): boolean {
  if (a.applied !== b.applied || hasCursor(a) !== hasCursor(b) || !isPlain(a) || !isPlain(b))
    return false;
  const isSameAgent = a.agent_version === b.agent_version && a.evidence === b.evidence;
  return (
    isSameAgent &&
    a.bundle_evidence === b.bundle_evidence &&
    isDeepStrictEqual(a.roles, b.roles) &&
    isDeepStrictEqual(a.capabilities, b.capabilities)
  );
}

function toStored(poll: PollRequest): StoredReport {
  return {
    applied: poll.partly_applied?.cursor ?? poll.applied ?? '',
    except_orgs: poll.partly_applied?.except_orgs,
    pending_orgs: poll.partly_applied?.pending_orgs,
    rejected: poll.rejected ?? [],
    error: poll.error || null,
    agent_version: poll.agent_version ?? null,
    capabilities: poll.capabilities?.length ? poll.capabilities : undefined,
    capabilities_tag: capabilitiesTagOf(poll),
    roles: poll.roles ?? undefined,
    evidence: poll.evidence ?? undefined,
    bundle_evidence: poll.bundle_evidence ?? undefined,
    // Last, as record-polls.lua expects.
    trials: poll.trials?.length ? poll.trials : undefined,
  };
}
