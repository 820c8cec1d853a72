import { setTimeout as sleep } from 'node:timers/promises';
import type { TidemarkClient } from '@tidemark/client';
import {
  type PollAnswer,
  ROLLOUT_CAPABILITIES,
  routes,
  TLS_SETTING_CAPABILITIES,
  type ZoneRollout,
} from '@tidemark/contracts';
import { eventually } from '../../support/processes.ts';
import { Connection } from '../connection.ts';
import { inBatches, type Scope } from '../tools.ts';
import { poll } from './polling-fleet.ts';
import type { Tidemark } from './tidemark.ts';

const CONNECTS_AT_ONCE = 200;
const REPORT_EVERY_MS = 1000;
const GIVE_UP_MS = 120_000;
const CAPABILITIES = [...Object.values(ROLLOUT_CAPABILITIES), ...TLS_SETTING_CAPABILITIES];

export type RolloutParams = Record<'org' | 'zone' | 'rollout', string>;

/** A polling node that takes part in rollouts: it confirms each trial at once, with a passed check. */
class TrialNode {
  readonly #token: string;
  /** By zone id. */
  readonly #rollouts = new Map<string, ZoneRollout>();

  constructor(token: string) {
    this.#token = token;
  }

  async follow(connection: Connection): Promise<void> {
    const report = {
      applied: null,
      after: undefined,
      trials: undefined,
      wait: 30,
      boot_id: 'bench',
      seq: 1,
      capabilities: CAPABILITIES,
    };
    for (; !connection.isClosed; report.seq++) {
      const answer: PollAnswer = JSON.parse(await poll(connection, this.#token, report));
      for (const { zone_id, rollout } of answer.zones) {
        if (rollout) this.#rollouts.set(zone_id, rollout);
        else this.#rollouts.delete(zone_id);
      }
      report.after = answer.more ? answer.cursor : undefined;
      if (answer.more) continue;
      const trials = [...this.#rollouts.values()]
        .filter(({ trial }) => trial)
        .map(({ id }) => ({ rollout_id: id, checks: [{ status: 200, before: 200 }] }));
      report.applied = answer.cursor;
      report.trials = trials.length > 0 ? trials : undefined;
    }
  }

  /** As an agent does when each of its zones has visitors. */
  async reportTraffic(connection: Connection, signal: AbortSignal): Promise<void> {
    await sleep(Math.random() * REPORT_EVERY_MS);
    while (!signal.aborted) {
      const rollouts = [...this.#rollouts.values()].map(({ id, trial }) => {
        return { rollout_id: id, trial, requests: 10, errors: 0, blocked: 0 };
      });
      if (rollouts.length > 0) {
        const { method, path } = routes.reportTraffic;
        await connection.ask({
          method,
          path,
          token: this.#token,
          body: JSON.stringify({ rollouts }),
        });
      }
      await sleep(REPORT_EVERY_MS);
    }
  }
}

/** Starts the nodes. Returns the function that has them report traffic while `work` runs. */
export async function startTrialFleet(scope: Scope, { gateway, tokens }: Tidemark) {
  const nodes = tokens.map((token) => ({
    node: new TrialNode(token),
    polls: Connection.within(scope, gateway.url),
    reports: Connection.within(scope, gateway.url),
  }));
  await inBatches(nodes, CONNECTS_AT_ONCE, async ({ node, polls }) => {
    await polls.ask({ path: '/readyz' });
    scope.watch(node.follow(polls));
  });

  return async function withTraffic(work: () => Promise<void>): Promise<void> {
    const done = new AbortController();
    const reporting = Promise.all(
      nodes.map(({ node, reports }) => node.reportTraffic(reports, done.signal)),
    );
    scope.watch(reporting);
    await work().finally(() => done.abort());
    await reporting;
  };
}

export function waitUntilBaking(client: TidemarkClient, params: RolloutParams): Promise<void> {
  return eventually(async () => {
    const { state, why, bake_left_seconds } = await client.call('getRollout', { params });
    if (bake_left_seconds === null)
      throw new Error(`a rollout is ${state}, and not baking: ${why}`);
  }, GIVE_UP_MS);
}
