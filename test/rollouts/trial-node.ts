import type { PollAnswer, ZoneBody } from '@tidemark/contracts';
import { eventually } from '../support/processes.ts';
import type { Stack } from '../support/stack.ts';

export const GOOD = 'https://good.example.net';
export const BETTER = 'https://better.example.net';
export const BROKEN = 'https://broken.example.net';
export const CAPABILITIES = ['rollouts', 'rollout_checks', 'rollout_traffic'];

/** A node that polls until it is stopped, and whose site answers 502 behind the broken origin. */
export class TrialNode {
  readonly id: string;
  readonly name: string;
  readonly token: string;
  readonly #stack: Stack;
  capabilities = CAPABILITIES;
  canCheck = true;
  error: string | null = null;
  statusOf = (zone: ZoneBody) => (zone.settings.origin === BROKEN ? 502 : 200);
  refuses = (_zone: ZoneBody): string | null => null;

  applied: string | null = null;
  wanted = new Map<string, ZoneBody>();
  served = new Map<string, ZoneBody>();
  /** Every body that it was ever sent, and every answer. */
  readonly received: ZoneBody[] = [];
  readonly answers: PollAnswer[] = [];
  readonly #statusBefore = new Map<string, number>();
  #polling = new AbortController();
  #loop: Promise<void> | null = null;
  #isStopped = true;

  constructor(stack: Stack, issued: { id: string; name: string; token: string }) {
    this.#stack = stack;
    this.id = issued.id;
    this.name = issued.name;
    this.token = issued.token;
  }

  originOf(zoneId: string) {
    return this.served.get(zoneId)?.settings.origin;
  }

  everHadTrial(rolloutId: string) {
    return this.received.some(({ rollout }) => rollout?.id === rolloutId && rollout.trial);
  }

  start() {
    this.#isStopped = false;
    this.#loop ??= this.#run();
    return this;
  }

  async stop() {
    this.#isStopped = true;
    this.#polling.abort();
    await this.#loop;
    this.#loop = null;
  }

  /** Changes how it behaves, and reports the result at once. */
  change(fields: Partial<TrialNode>) {
    Object.assign(this, fields);
    this.#apply();
    this.#polling.abort();
  }

  sendTraffic(rollout_id: string, trial: boolean, counts: object) {
    const body = {
      rollouts: [{ rollout_id, trial, requests: 0, errors: 0, blocked: 0, ...counts }],
    };
    return this.#stack.request('POST', '/v1/edge/traffic', { token: this.token, body });
  }

  async #run() {
    while (!this.#isStopped) {
      // Only the control plane's own outages make it try again.
      await eventually(() => this.#isStopped || this.#poll());
    }
  }

  async #poll() {
    this.#polling = new AbortController();
    const response = await fetch(`${this.#stack.url}/v1/edge/poll`, {
      method: 'POST',
      headers: { authorization: `Bearer ${this.token}`, 'content-type': 'application/json' },
      body: JSON.stringify({ ...this.#report(), wait: 30 }),
      signal: this.#polling.signal,
    });
    const answer = await response.json();
    if (response.status === 410) this.#isStopped = true;
    if (!response.ok) throw new Error(`${this.name} got ${response.status}: ${answer.detail}`);
    if (answer.more) throw new Error('This node does not page.');

    this.answers.push(answer);
    this.received.push(...answer.zones);
    if (answer.reset) this.wanted.clear();
    for (const id of answer.removed) this.wanted.delete(id);
    for (const zone of answer.zones) this.wanted.set(zone.zone_id, zone);
    this.applied = answer.cursor;
    this.#apply();
  }

  #apply() {
    for (const id of this.served.keys()) if (!this.wanted.has(id)) this.served.delete(id);
    for (const [id, zone] of this.wanted) {
      const before = this.served.get(id);
      if (before && zone.rollout?.trial && !this.#statusBefore.has(zone.rollout.id)) {
        this.#statusBefore.set(zone.rollout.id, this.statusOf(before));
      }
      if (!this.refuses(zone)) this.served.set(id, zone);
    }
  }

  #report() {
    const [rejected, trials] = [[], []];
    for (const [zone_id, zone] of this.wanted) {
      const served = this.served.get(zone_id);
      const rollout_id = zone.rollout?.id;
      if (served !== zone) {
        const serving_version = served?.version ?? null;
        rejected.push({
          zone_id,
          version: zone.version,
          serving_version,
          reason: this.refuses(zone),
        });
      } else if (zone.rollout?.trial) {
        const result = { status: this.statusOf(zone), before: this.#statusBefore.get(rollout_id) };
        trials.push({
          rollout_id,
          checks: zone.rollout.checks.map(() => (this.canCheck ? result : null)),
        });
      }
    }
    const { applied, capabilities, error } = this;
    return { applied, rejected, trials, capabilities, error };
  }
}
