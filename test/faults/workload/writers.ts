import type { ChangeResult } from '@tidemark/contracts';
import type { RunContext } from '../cluster/cluster.ts';
import { Random } from '../random.ts';
import { pause } from '../timing.ts';
import { type Api, type Call, ZONES_PATH } from './api.ts';
import { BAD_SUFFIX, recordsOf } from './content.ts';

export const POOLS = ['default', 'eu'];
const POOL_CHOICES = [['default'], ['eu'], POOLS];
const ZONES_PER_WRITER = 3;
const RETRY_MS = 200;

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
    return this.#change(write, creation(name, write, pools));
  }

  changeZones(writer: string): Promise<void> {
    const random = new Random(this.#context.seed, `writer ${writer}`);
    const existing = new Set<string>();
    let count = 0;
    return this.#repeat(
      () => random.between(200, 1100),
      async () => {
        count += 1;
        const name = `${writer}${random.between(1, ZONES_PER_WRITER)}.example`;
        const write = `write-${writer}-${count}${random.oneIn(8) ? BAD_SUFFIX : ''}`;
        const call = existing.has(name)
          ? alteration(name, write, random)
          : creation(name, write, random.pick(POOL_CHOICES));
        const result = await this.#change(write, call);

        // A refusal means that a restore brought the zone back, or took it away.
        const isFlipped = !result || call.path === ZONES_PATH || call.method === 'DELETE';
        if (isFlipped && !existing.delete(name)) existing.add(name);
        // The likeliest moment for a stale answer.
        if (result) void this.#api.readPropagation(result.zone_id);
        // As a client would that never saw the answer.
        if (random.oneIn(8)) await this.#change(write, call);
      },
    );
  }

  moveNodes(nodeIds: string[]): Promise<void> {
    const { history, seed, signal } = this.#context;
    const random = new Random(seed, 'mover');
    return this.#repeat(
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

  async #repeat(nextGapMs: () => number, step: () => Promise<void>): Promise<void> {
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
  async #change(write: string, call: Call): Promise<ChangeResult | null> {
    const { history, signal } = this.#context;
    const keyed = { ...call, headers: { 'idempotency-key': write } };
    while (!signal.aborted) {
      const fromMs = Date.now();
      const outcome = await this.#api.attempt<ChangeResult>('write', keyed);
      if (outcome.kind === 'refused') break;
      if (outcome.kind === 'answered') {
        const { zone_id: zoneId, version } = outcome.body;
        history.changes.push({ write, zoneId, version, fromMs, untilMs: Date.now() });
        return outcome.body;
      }
      await pause(RETRY_MS, signal);
    }
    return null;
  }
}

function creation(name: string, write: string, pools: string[]): Call {
  const body = { name, pools, records: recordsOf(write), reason: write };
  return { method: 'POST', path: ZONES_PATH, body };
}

function alteration(name: string, write: string, random: Random): Call {
  const path = `${ZONES_PATH}/${name}`;
  if (random.oneIn(12)) return { method: 'DELETE', path, body: { reason: write } };
  const changes = recordsOf(write).map((recordSet) => ({ op: 'set', ...recordSet }));
  const pools = random.oneIn(5) ? random.pick(POOL_CHOICES) : undefined;
  return { method: 'POST', path: `${path}/changes`, body: { changes, pools, reason: write } };
}
