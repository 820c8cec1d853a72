import { isDeepStrictEqual } from 'node:util';
import { LIMITS, type TrialReport } from '@tidemark/contracts';
import type { Edge } from '../edges/edge.ts';
import type { AgentLogger } from '../logger.ts';
import { Trials } from '../rollouts/trials.ts';
import { Notifier } from '../system/timing.ts';
import type { NodeZones } from './node-zones.ts';
import { type FittedRejections, fitIntoReport } from './rejections.ts';

export interface Report extends FittedRejections {
  applied: string | null;
  trials: TrialReport[];
  error: string | null;
}

export const NO_CLAIM = { applied: null, rejected: [], exceptOrgs: [], trials: [] };

function toOneLine(error: string): string {
  return error.replace(/\s*\n\s*/g, ' ').slice(0, LIMITS.nodeMessageLength);
}

/** Holds the report that each poll sends: what the node serves. Only this class changes it. */
export class Reporter {
  readonly changed = new Notifier();
  readonly trials: Trials;
  readonly #logger: AgentLogger;
  #report: Report = { ...NO_CLAIM, error: null };

  constructor(edge: Edge, logger: AgentLogger) {
    this.trials = new Trials(edge, () =>
      this.#set({ ...this.#report, trials: this.trials.reports }),
    );
    this.#logger = logger;
  }

  get report(): Report {
    return this.#report;
  }

  /** Reports the cursor as applied, with failed zones as rejections. False if they made it an error. */
  update(
    cursor: string | null,
    zones: NodeZones,
    { intact, error: fullError }: { intact: boolean; error: string | null },
  ): boolean {
    const error = fullError && toOneLine(fullError);
    if (cursor === null) {
      this.#withdrawClaim(error);
      return true;
    }
    const rejections = zones.rejections();
    const fitted = rejections && fitIntoReport(rejections);
    if (fitted) {
      this.trials.follow(zones.inRollout());
      this.#set({ applied: cursor, ...fitted, trials: this.trials.reports, error });
      return true;
    }
    const failing = zones.outOfSync();
    const example = failing.find((entry) => !entry.desired && !entry.good) ?? failing[0];
    const detail = `${example?.name}: ${example?.failure?.reason}`;
    this.fail(`${failing.length} zones cannot be applied, such as ${detail}`, { intact });
    return false;
  }

  /** Reports an error. The applied cursor is kept only if the edge still serves it (`intact`). */
  fail(reason: string, { intact }: { intact: boolean }): void {
    const error = toOneLine(reason);
    if (intact) this.#set({ ...this.#report, error });
    else this.#withdrawClaim(error);
  }

  forgetCursor(): void {
    this.#withdrawClaim(this.#report.error);
  }

  #withdrawClaim(error: string | null): void {
    this.trials.suspend();
    this.#set({ ...NO_CLAIM, error });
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
