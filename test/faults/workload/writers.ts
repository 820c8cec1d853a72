import type { ChangeResult } from '@tidemark/contracts';
import type { RunContext } from '../cluster/cluster.ts';
import { isRollback, rollbackName } from '../lineage.ts';
import { Random } from '../random.ts';
import { pause } from '../timing.ts';
import { type Api, type Call, ZONES_PATH } from './api.ts';
import { BAD_SUFFIX, recordsOf } from './content.ts';

export const POOLS = ['default', 'eu'];
const POOL_CHOICES = [['default'], ['eu'], POOLS];
const FURTHEST_ROLLBACK = 3;
const RETRY_MS = 200;

export function zonesOfWriter(writer: string): string[] {
  return [1, 2, 3].map((place) => `${writer}${place}.example`);
}

interface Write {
  name: string;
  call: Call;
}

/** Changes zones and moves nodes, retrying each request until it is answered. */
export class Writers {
  /** While false, they finish what they have begun and begin nothing. */
  isActive = false;
  inFlight = 0;
  readonly #context: RunContext;
  readonly #api: Api;

  constructor(context: RunContext, api: Api) {
    this.#context = context;
    this.#api = api;
  }

  create(name: string, write: string, pools: string[]): Promise<ChangeResult | null> {
    return this.change(creation(name, write, pools));
  }

  changeZones(writer: string): Promise<void> {
    const random = new Random(this.#context.seed, `writer ${writer}`);
    /** The latest version of each zone that it believes to exist. */
    const versions = new Map<string, number>();
    let count = 0;
    return this.repeat(
      () => random.between(200, 1100),
      async () => {
        count += 1;
        const zone = random.pick(zonesOfWriter(writer));
        const name = `write-${writer}-${count}${random.oneIn(8) ? BAD_SUFFIX : ''}`;
        const version = versions.get(zone);
        const write = version
          ? alteration(zone, version, name, random)
          : creation(zone, name, random.pick(POOL_CHOICES));
        const result = await this.change(write);

        // A refusal means that a restore brought the zone back, or took it or a version away.
        const exists = result ? write.call.method !== 'DELETE' : !version;
        if (exists) versions.set(zone, result?.version ?? 1);
        else versions.delete(zone);
        // The likeliest moment for a stale answer.
        if (result) void this.#api.readPropagation(result.zone_id);
        // As a client would that never saw the answer.
        if (random.oneIn(8)) await this.change(write);
      },
    );
  }

  moveNodes(nodeIds: string[]): Promise<void> {
    const { history, seed, signal } = this.#context;
    const random = new Random(seed, 'mover');
    return this.repeat(
      () => random.between(2000, 7000),
      async () => {
        const move = { nodeId: random.pick(nodeIds), pool: random.pick(POOLS), fromMs: Date.now() };
        const path = `/v1/nodes/${move.nodeId}`;
        while (!signal.aborted) {
          const call = { method: 'PATCH', path, body: { pool: move.pool } };
          const { kind } = await this.#api.attempt('write', call);
          if (kind === 'answered') history.moves.push({ ...move, untilMs: Date.now() });
          if (kind !== 'unknown') return;
          await pause(RETRY_MS, signal);
        }
      },
    );
  }

  /** Takes step after step while the writers are active. */
  async repeat(nextGapMs: () => number, step: () => Promise<void>): Promise<void> {
    const { signal } = this.#context;
    while (!signal.aborted) {
      if (!this.isActive) {
        await pause(50, signal);
        continue;
      }
      this.inFlight += 1;
      await step();
      this.inFlight -= 1;
      await pause(nextGapMs(), signal);
    }
  }

  /** Null when it was refused. */
  async change({ name: write, call }: Write): Promise<ChangeResult | null> {
    const { history, signal } = this.#context;
    const keyed = { ...call, headers: { 'idempotency-key': write } };
    while (!signal.aborted) {
      const fromMs = Date.now();
      const outcome = await this.#api.attempt<ChangeResult>('write', keyed);
      if (outcome.kind === 'refused') break;
      if (outcome.kind === 'answered') {
        const { zone_id: zoneId, version, changed } = outcome.body;
        const changeId = outcome.body.change_id ?? undefined;
        const change = { write, zoneId, version, changeId, fromMs, untilMs: Date.now() };
        // A rollback to what the zone already holds makes no version.
        if (changed || !isRollback(write)) history.changes.push(change);
        return outcome.body;
      }
      await pause(RETRY_MS, signal);
    }
    return null;
  }
}

function creation(zone: string, name: string, pools: string[]): Write {
  const settings = { origin: zone.endsWith('1.example') ? 'http://origin.example' : null };
  const body = { name: zone, pools, settings, records: recordsOf(name), reason: name };
  return { name, call: { method: 'POST', path: ZONES_PATH, body } };
}

function alteration(zone: string, version: number, name: string, random: Random): Write {
  const path = `${ZONES_PATH}/${zone}`;
  if (random.oneIn(12)) return { name, call: { method: 'DELETE', path, body: { reason: name } } };
  if (version > 1 && random.oneIn(5)) {
    const target = random.between(Math.max(1, version - FURTHEST_ROLLBACK), version - 1);
    return rollback(zone, name, target);
  }
  return recordChange(zone, name, random.oneIn(5) ? random.pick(POOL_CHOICES) : undefined);
}

export function rollback(zone: string, name: string, version: number): Write {
  const body = { version, force: true, reason: rollbackName(name, version) };
  const path = `${ZONES_PATH}/${zone}/rollback`;
  return { name: body.reason, call: { method: 'POST', path, body } };
}

export function recordChange(zone: string, name: string, pools?: string[]): Write {
  const changes = recordsOf(name).map((recordSet) => ({ op: 'set', ...recordSet }));
  const body = { changes, pools, reason: name };
  return { name, call: { method: 'POST', path: `${ZONES_PATH}/${zone}/changes`, body } };
}
