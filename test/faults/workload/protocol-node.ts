import type { PollAnswer, Rejection, TrialReport } from '@tidemark/contracts';
import type { RunContext } from '../cluster/cluster.ts';
import { readContent } from '../edits.ts';
import { type Contents, FOR_EVER_MS, type NodeHistory } from '../history.ts';
import { Random } from '../random.ts';
import { POLL_INTERVAL_MS, pause } from '../timing.ts';
import type { Api } from './api.ts';
import { contentIn, failsCheck, isRefused } from './content.ts';

interface Copy {
  content: string;
  /** The id of the rollout whose trial it is. */
  trialId?: string;
  /** Null when a reset has made the number meaningless. */
  version: number | null;
}

export interface NodeKind {
  style: 'held' | 'plain';
  capabilities?: string[];
}

function contentsOf(zones: Map<string, Copy>): Contents {
  return Object.fromEntries([...zones].map(([zoneId, { content }]) => [zoneId, content]));
}

/** Follows the node protocol to the letter, trusts what it is sent, and records all of it. */
export class ProtocolNode {
  readonly #context: RunContext;
  readonly #api: Api;
  readonly #record: NodeHistory;
  readonly #holdMs: number;
  readonly #capabilities: string[] | undefined;
  readonly #random: Random;
  readonly #handed = new Map<string, Copy & { version: number }>();
  readonly #serving = new Map<string, Copy>();
  #applied: string | null = null;
  #absence: Promise<void> | null = null;

  constructor(context: RunContext, api: Api, record: NodeHistory, kind: NodeKind) {
    this.#context = context;
    this.#api = api;
    this.#record = record;
    this.#holdMs = kind.style === 'held' ? POLL_INTERVAL_MS : 0;
    this.#capabilities = kind.capabilities;
    this.#random = new Random(context.seed, record.name);
  }

  async stayAway(durationMs: number): Promise<void> {
    const absence = { fromMs: Date.now(), untilMs: FOR_EVER_MS };
    this.#record.absences.push(absence);
    this.#absence = pause(durationMs, this.#context.signal);
    await this.#absence;
    absence.untilMs = Date.now();
  }

  async run(): Promise<void> {
    const { signal } = this.#context;
    let pages: PollAnswer[] = [];
    let failures = 0;
    while (!signal.aborted) {
      await this.#absence;
      const startedMs = Date.now();
      const answer = await this.#poll(pages.at(-1)?.cursor, failures > 0 ? 0 : this.#holdMs);
      if (!answer) {
        failures += 1;
        const longestMs = Math.min(POLL_INTERVAL_MS, 200 * 2 ** failures);
        await pause(this.#random.between(longestMs / 2, longestMs), signal);
        continue;
      }
      failures = 0;
      pages = answer.reset ? [answer] : [...pages, answer];
      // Applying takes time, and the gap between pages lets changes and faults in.
      await pause(this.#random.between(0, 250), signal);
      if (answer.more) continue;
      this.#apply(pages.splice(0), answer.cursor);
      if (this.#holdMs === 0) await pause(startedMs + POLL_INTERVAL_MS - Date.now(), signal);
    }
  }

  async #poll(after: string | undefined, holdMs: number): Promise<PollAnswer | null> {
    const { name, role, polls, holdings, handed } = this.#record;
    const body = {
      applied: this.#applied,
      after,
      rejected: this.#rejections(),
      capabilities: this.#capabilities,
      roles: role && [role],
      trials: this.#trials(),
      wait: holdMs / 1000,
      boot_id: name,
      seq: polls.length,
    };
    const sent = { fromMs: Date.now(), holding: holdings.length - 1, handed: handed.length - 1 };
    const call = { method: 'POST', path: '/v1/edge/poll', body, holdMs };
    const outcome = await this.#api.attempt<PollAnswer>('poll', call);
    polls.push({ ...sent, untilMs: Date.now(), isAnswered: outcome.kind === 'answered' });
    return outcome.kind === 'answered' ? outcome.body : null;
  }

  #apply(pages: PollAnswer[], cursor: string): void {
    const isReset = pages.some((page) => page.reset);
    const isNews = pages.some((page) => page.zones.length + page.removed.length > 0);
    if (!isReset && !isNews && cursor === this.#applied) return;

    if (isReset) this.#handed.clear();
    for (const page of pages) {
      for (const zoneId of page.removed) this.#handed.delete(zoneId);
      for (const zone of page.zones) {
        const trialId = zone.rollout?.trial ? zone.rollout.id : undefined;
        this.#handed.set(zone.zone_id, {
          content: contentIn(zone),
          trialId,
          version: zone.version,
        });
      }
    }
    for (const [zoneId, copy] of this.#serving) {
      if (!this.#handed.has(zoneId)) this.#serving.delete(zoneId);
      else if (isReset) this.#serving.set(zoneId, { ...copy, version: null });
    }
    for (const [zoneId, copy] of this.#handed) {
      if (!this.#refuses(copy)) this.#serving.set(zoneId, copy);
    }

    this.#applied = cursor;
    const atMs = Date.now();
    this.#record.handed.push({ atMs, cursor, contents: contentsOf(this.#handed) });
    this.#record.holdings.push({ atMs, contents: contentsOf(this.#serving) });
  }

  #refuses({ content }: Copy): boolean {
    return this.#record.refusesBadZones && isRefused(content);
  }

  #rejections(): Rejection[] {
    const refused = [...this.#handed].filter(([, copy]) => this.#refuses(copy));
    return refused.flatMap(([zoneId, { version, trialId }]) => {
      const served = this.#serving.get(zoneId);
      // It has the version and refuses only the trial, which the trial's report says.
      if (trialId && served?.version === version && !served.trialId) return [];
      const serving_version = served?.version ?? null;
      return [{ zone_id: zoneId, version, serving_version, reason: 'bad zone' }];
    });
  }

  #trials(): TrialReport[] {
    const trials = [...this.#handed.values()].filter(({ trialId }) => trialId);
    return trials.map((copy) => {
      if (this.#refuses(copy)) return { rollout_id: copy.trialId, rejection: 'bad trial' };
      const status = failsCheck(readContent(copy.content).trial) ? 502 : 200;
      return { rollout_id: copy.trialId, checks: [{ status }] };
    });
  }
}
