import {
  type Check,
  type CheckResult,
  LIMITS,
  type ZoneBody,
  type ZoneRollout,
} from '@tidemark/contracts';
import { judgeCheck, NO_ANSWER } from '@tidemark/core';
import { pause } from '@tidemark/timing';
import pLimit from 'p-limit';
import type { CheckAnswer } from '../edges/driver.ts';
import type { Edge } from '../edges/edge.ts';

/** One lost request among the thousands of a rollout must not abort it. */
const ATTEMPTS = 3;
const RETRY_MS = 100;
const LONGEST_WAIT_BEFORE_MS = 1000;

type Results = (CheckResult | null)[];

function isServed({ status }: CheckAnswer): boolean {
  return status !== NO_ANSWER && status < 400;
}

/** The checks of one rollout on this node. */
export class Trial {
  /** A zone with many origins must not crowd out other zones' checks. */
  readonly #inTurn = pLimit(LIMITS.checksPerRollout);
  /** Null until each has been tried once. */
  results: Results | null = null;
  /** Set while the trial waits for the answers from before it. */
  measuring: Promise<void> | null = null;
  readonly #edge: Edge;
  readonly #rollout: ZoneRollout;
  readonly #onChange: () => void;
  readonly #ended = new AbortController();
  #before: Promise<Results> = Promise.resolve([]);
  #running: AbortController | null = null;

  constructor(edge: Edge, rollout: ZoneRollout, onChange: () => void) {
    this.#edge = edge;
    this.#rollout = rollout;
    this.#onChange = onChange;
  }

  /** Runs the checks on the zone as it is before the trial. A slow one goes on in the background. */
  measureBefore(zone: ZoneBody): void {
    const waitOver = new AbortController();
    const measure = async (check: Check): Promise<CheckAnswer | null> => {
      const answer = await this.#ask(zone, check, isServed, this.#ended.signal).catch(() => null);
      // A late answer may be the trial's own, and a bad one would then excuse the trial.
      return waitOver.signal.aborted && answer && !isServed(answer) ? null : answer;
    };
    this.#before = Promise.all(this.#rollout.checks.map(measure)).finally(() => waitOver.abort());
    this.measuring = pause(LONGEST_WAIT_BEFORE_MS, waitOver.signal).then(() => {
      waitOver.abort();
      this.measuring = null;
    });
  }

  /** Repeats the checks until `suspend`. The zone must be the trial, and served. */
  start(zone: ZoneBody): void {
    if (this.#running) return;
    this.#running = new AbortController();
    // It rejects only when it is stopped. Anything else leaves it unconfirmed, which pauses the rollout.
    this.#repeat(zone, this.#running.signal).catch(() => {});
  }

  suspend(): void {
    this.#running?.abort();
    this.#running = null;
  }

  end(): void {
    this.suspend();
    this.#ended.abort();
  }

  /** A failure stays, so that the control plane cannot miss it between two polls. */
  get #isSettled(): boolean {
    const { results } = this;
    const hasFailed = this.#rollout.checks.some((check, place) => {
      const result = results?.[place];
      return result && judgeCheck(check, result) === 'failed';
    });
    return hasFailed || (results?.every((result) => result === null) ?? false);
  }

  async #repeat(zone: ZoneBody, signal: AbortSignal): Promise<void> {
    const before = await this.#before;
    while (!this.#isSettled) {
      const runs = this.#rollout.checks.map((check, place) =>
        this.#inTurn(() => this.#run(zone, check, before[place]?.status, signal)),
      );
      const results = await Promise.all(runs);
      signal.throwIfAborted();
      this.results = results;
      this.#onChange();
      await pause(this.#rollout.interval_seconds * 1000, signal);
    }
  }

  async #run(
    zone: ZoneBody,
    check: Check,
    before: number | undefined,
    signal: AbortSignal,
  ): Promise<CheckResult | null> {
    const isFine = (answer: CheckAnswer): boolean =>
      judgeCheck(check, { ...answer, before }) !== 'failed';
    const answer = await this.#ask(zone, check, isFine, signal);
    return answer && { ...answer, before };
  }

  async #ask(
    zone: ZoneBody,
    check: Check,
    isFine: (answer: CheckAnswer) => boolean,
    signal: AbortSignal,
  ): Promise<CheckAnswer | null> {
    for (let attempt = 1; ; attempt += 1) {
      signal.throwIfAborted();
      const answer = await this.#edge.request(zone, check, signal);
      if (!answer || isFine(answer) || attempt === ATTEMPTS) return answer;
      await pause(RETRY_MS, signal);
    }
  }
}
