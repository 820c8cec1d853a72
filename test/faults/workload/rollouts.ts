import type { Rollout } from '@tidemark/contracts';
import type { RunContext } from '../cluster/cluster.ts';
import { EDIT_PREFIX } from '../edits.ts';
import type { Steering } from '../history.ts';
import { Random } from '../random.ts';
import { pause } from '../timing.ts';
import { type Api, type Call, ZONES_PATH } from './api.ts';
import { editRecord, FAILING_SUFFIX, REFUSED_SUFFIX } from './content.ts';
import { recordChange, rollback, type Writers } from './writers.ts';

const SUFFIXES = ['', '', '', '', REFUSED_SUFFIX, FAILING_SUFFIX];
const WAVES = [['1'], ['1'], ['1', '2'], ['1', '100%']];
const RETRY_MS = 200;

/** A person who starts one rollout after another, watches it, and now and then steps in. */
export class RolloutAuthor {
  readonly #context: RunContext;
  readonly #api: Api;
  readonly #writers: Writers;
  readonly #name: string;
  readonly #random: Random;
  #count = 0;
  #watched: Rollout | null = null;
  #wasRefused = false;

  constructor(context: RunContext, api: Api, writers: Writers, name: string) {
    this.#context = context;
    this.#api = api;
    this.#writers = writers;
    this.#name = name;
    this.#random = new Random(context.seed, `rollout author ${name}`);
  }

  /** Nobody else changes this zone, so more of its rollouts run to their end. */
  runOnOwnZone(zone: string): Promise<void> {
    return this.#repeat(async () => {
      const write = `write-${this.#name}-${++this.#count}`;
      // The rollback clears the edits away, which would otherwise pile up.
      if (!this.#watched && this.#random.oneIn(5))
        await this.#writers.change(rollback(zone, write, 1));
      else if (this.#random.oneIn(5)) await this.#writers.change(recordChange(zone, write));
      await this.#step(zone);
    });
  }

  /** The writers change, re-pool, roll back and delete these zones meanwhile. */
  runOnBusyZones(zones: string[]): Promise<void> {
    return this.#repeat(() => this.#step(this.#random.pick(zones)));
  }

  #repeat(step: () => Promise<void>): Promise<void> {
    return this.#writers.repeat(() => this.#random.between(300, 900), step);
  }

  async #step(zone: string): Promise<void> {
    const random = this.#random;
    if (!this.#watched) return this.#start(zone, this.#wasRefused);
    const rollout = await this.#send({ method: 'GET', path: pathOf(this.#watched) });
    this.#watched = rollout;
    if (!rollout || rollout.ended_at) {
      const isWithdrawing = rollout?.state === 'aborted' && !rollout.withdrawn;
      if (!isWithdrawing || random.oneIn(2)) this.#watched = null;
    } else if (rollout.state === 'paused') {
      await this.#steer(rollout, random.oneIn(5) ? 'abort' : 'resume');
    } else if (random.oneIn(10)) {
      await this.#steer(rollout, random.pick(['pause', 'promote', 'abort'] as const));
    } else if (random.oneIn(30)) {
      await this.#start(rollout.zone, true);
    }
  }

  async #start(zone: string, replace: boolean): Promise<void> {
    const random = this.#random;
    const edit = `${EDIT_PREFIX}${this.#name}-${++this.#count}${random.pick(SUFFIXES)}`;
    const body = {
      changes: [{ op: 'set', ...editRecord(edit) }],
      reason: edit,
      waves: random.pick(WAVES),
      bake: random.pick(['500ms', '1500ms']),
      manual: random.oneIn(8),
      // The path tells a node which of the zone's edits is on trial.
      checks: [{ path: `/${edit}` }],
      replace,
    };
    const path = `${ZONES_PATH}/${zone}/rollouts`;
    const call = { method: 'POST', path, body, headers: { 'idempotency-key': edit } };
    this.#watched = await this.#send(call);
    // A restore can bring back a rollout that had ended.
    this.#wasRefused = this.#watched === null;
    // As a client would that never saw the answer.
    if (random.oneIn(6)) await this.#send(call);
  }

  async #steer(rollout: Rollout, action: Steering['action']): Promise<void> {
    this.#context.history.steerings.push({ atMs: Date.now(), rolloutId: rollout.id, action });
    const call = { method: 'POST', path: `${pathOf(rollout)}/${action}`, body: {} };
    await this.#send(call);
    if (this.#random.oneIn(3)) await this.#send(call);
  }

  /** Retries until it is answered. Null when it was refused. */
  async #send(call: Call): Promise<Rollout | null> {
    const { history, signal } = this.#context;
    while (!signal.aborted) {
      const fromMs = Date.now();
      const outcome = await this.#api.attempt<Rollout>(call.body ? 'write' : 'read', call);
      if (outcome.kind === 'refused') break;
      if (outcome.kind === 'answered') {
        const { id, state, wave, version, withdrawn, ...rest } = outcome.body;
        const period = { fromMs, untilMs: Date.now() };
        history.rolloutAnswers.push({ ...period, body: { id, state, wave, version, withdrawn } });
        if (version !== null) {
          const { reason: write, zone_id: zoneId, change_id: changeId } = rest;
          history.changes.push({ ...period, write, zoneId, version, changeId });
        }
        return outcome.body;
      }
      await pause(RETRY_MS, signal);
    }
    return null;
  }
}

function pathOf({ zone_id, id }: Rollout): string {
  return `${ZONES_PATH}/${zone_id}/rollouts/${id}`;
}
