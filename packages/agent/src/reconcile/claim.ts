import { isDeepStrictEqual } from 'node:util';
import { LIMITS, type Rejection } from '@tidemark/contracts';
import type { AgentLogger } from '../logger.ts';
import { Pulse } from '../system/timing.ts';
import type { Ledger } from './ledger.ts';

export interface Report {
  applied: string | null;
  rejected: Rejection[];
  error: string | null;
}

/** What the node tells the control plane that it serves. Nothing else may change the report. */
export class Claim {
  readonly changed = new Pulse();
  readonly #logger: AgentLogger;
  #report: Report = { applied: null, rejected: [], error: null };

  constructor(logger: AgentLogger) {
    this.#logger = logger;
  }

  get report(): Report {
    return this.#report;
  }

  /** Claims the cursor but for the ledger's failures, if a report can hold them all. */
  advance(cursor: string | null, ledger: Ledger, { intact }: { intact: boolean }): void {
    if (cursor === null) {
      this.#set({ applied: null, rejected: [], error: null });
      return;
    }
    const rejected = ledger.rejections();
    if (rejected && rejected.length <= LIMITS.rejectionsPerReport) {
      this.#set({ applied: cursor, rejected, error: null });
      return;
    }
    const failing = ledger.unsettled();
    const example = failing.find((entry) => !entry.desired && !entry.good) ?? failing[0];
    const detail = `${example?.name}: ${example?.failure?.reason}`;
    this.fail(`${failing.length} zones cannot be applied, such as ${detail}`, { intact });
  }

  /** Keeps the last claim only while the edge is `intact`, that is, still serves it. */
  fail(reason: string, { intact }: { intact: boolean }): void {
    const error = reason.slice(0, LIMITS.nodeMessageLength);
    this.#set(intact ? { ...this.#report, error } : { applied: null, rejected: [], error });
  }

  forgetCursor(): void {
    this.#set({ ...this.#report, applied: null, rejected: [] });
  }

  #set(report: Report): void {
    if (isDeepStrictEqual(report, this.#report)) return;
    if (report.error !== null && report.error !== this.#report.error) {
      this.#logger.warn({ reason: report.error }, 'cannot apply the configuration');
    }
    this.#report = report;
    this.changed.fire();
  }
}
