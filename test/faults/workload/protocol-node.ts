import type { PollAnswer, Rejection } from '@tidemark/contracts';
import type { RunContext } from '../cluster/cluster.ts';
import { type Contents, FOR_EVER_MS, type NodeHistory } from '../history.ts';
import { Random } from '../random.ts';
import { POLL_INTERVAL_MS, pause } from '../timing.ts';
import type { Api } from './api.ts';
import { isBad, writeOf } from './content.ts';

interface Copy {
  write: string;
  /** Null when a reset has made the number meaningless. */
  version: number | null;
}

function contentsOf(zones: Map<string, Copy>): Contents {
  return Object.fromEntries([...zones].map(([zoneId, { write }]) => [zoneId, write]));
}

/** Follows the node protocol to the letter, trusts what it is sent, and records all of it. */
export class ProtocolNode {
  readonly #context: RunContext;
  readonly #api: Api;
  readonly #record: NodeHistory;
  readonly #holdMs: number;
  readonly #random: Random;
  readonly #handed = new Map<string, Copy & { version: number }>();
  readonly #serving = new Map<string, Copy>();
  #applied: string | null = null;
  #absence: Promise<void> | null = null;

  constructor(context: RunContext, api: Api, record: NodeHistory, style: 'held' | 'plain') {
    this.#context = context;
    this.#api = api;
    this.#record = record;
    this.#holdMs = style === 'held' ? POLL_INTERVAL_MS : 0;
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
    const { name, polls, holdings, handed } = this.#record;
    const body = {
      applied: this.#applied,
      after,
      rejected: this.#rejections(),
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
        this.#handed.set(zone.zone_id, { write: writeOf(zone), version: zone.version });
      }
    }
    for (const [zoneId, { write }] of this.#serving) {
      if (!this.#handed.has(zoneId)) this.#serving.delete(zoneId);
      else if (isReset) this.#serving.set(zoneId, { write, version: null });
    }
    for (const [zoneId, copy] of this.#handed) {
      if (!this.#refuses(copy)) this.#serving.set(zoneId, copy);
    }

    this.#applied = cursor;
    const atMs = Date.now();
    this.#record.handed.push({ atMs, cursor, contents: contentsOf(this.#handed) });
    this.#record.holdings.push({ atMs, contents: contentsOf(this.#serving) });
  }

  #refuses({ write }: Copy): boolean {
    return this.#record.refusesBadZones && isBad(write);
  }

  #rejections(): Rejection[] {
    const refused = [...this.#handed].filter(([, copy]) => this.#refuses(copy));
    return refused.map(([zoneId, { version }]) => ({
      zone_id: zoneId,
      version,
      serving_version: this.#serving.get(zoneId)?.version ?? null,
      reason: 'bad zone',
    }));
  }
}
