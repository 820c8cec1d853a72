import { isDeepStrictEqual } from 'node:util';
import { LIMITS, type Rejection } from '@tidemark/contracts';
import type { AgentLogger } from '../logger.ts';
import { Notifier } from '../system/timing.ts';
import type { ZoneStates } from './zone-states.ts';

export interface Report {
  applied: string | null;
  rejected: Rejection[];
  error: string | null;
}

/** Holds the report that each poll sends: what the node serves. Only this class changes it. */
export class Reporter {
  readonly changed = new Notifier();
  readonly #logger: AgentLogger;
  #report: Report = { applied: null, rejected: [], error: null };

  constructor(logger: AgentLogger) {
    this.#logger = logger;
  }

  get report(): Report {
    return this.#report;
  }

  /** Reports the cursor as applied, with failed zones as rejections. Too many make it an error. */
  update(cursor: string | null, zoneStates: ZoneStates, { intact }: { intact: boolean }): void {
    if (cursor === null) {
      this.#set({ applied: null, rejected: [], error: null });
      return;
    }
    const rejected = zoneStates.rejections();
    if (rejected && rejected.length <= LIMITS.rejectionsPerReport) {
      this.#set({ applied: cursor, rejected, error: null });
      return;
    }
    const failing = zoneStates.outOfSync();
    const example = failing.find((entry) => !entry.desired && !entry.good) ?? failing[0];
    const detail = `${example?.name}: ${example?.failure?.reason}`;
    this.fail(`${failing.length} zones cannot be applied, such as ${detail}`, { intact });
  }

  /** Reports an error. The applied cursor is kept only if the edge still serves it (`intact`). */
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
    this.changed.notify();
  }
}
