import { TidemarkClient } from '@tidemark/client';
import { type Propagation, ROLLOUT_CAPABILITIES } from '@tidemark/contracts';
import type { Cluster, RunContext } from '../cluster/cluster.ts';
import type { LoggedZone, LogRow, NodeHistory } from '../history.ts';
import { AgentNode } from './agent-node.ts';
import { Api, ORG } from './api.ts';
import { BULKY_PREFIX } from './content.ts';
import { ProtocolNode } from './protocol-node.ts';
import { runReaders } from './readers.ts';
import { RolloutAuthor } from './rollouts.ts';
import { runSubscriber } from './subscriber.ts';
import { runWaiters } from './waiters.ts';
import { POOLS, Writers, zonesOfWriter } from './writers.ts';

const FLEET = [
  { name: 'held', pool: 'default', style: 'held', refuses: false, moves: false },
  { name: 'held-strict', pool: 'eu', style: 'held', refuses: true, moves: false },
  { name: 'held-roving', pool: 'eu', style: 'held', refuses: false, moves: true },
  { name: 'plain', pool: 'default', style: 'plain', refuses: false, moves: false },
  { name: 'plain-roving', pool: 'eu', style: 'plain', refuses: false, moves: true },
  { name: 'agent', pool: 'default', style: 'agent', refuses: true, moves: true },
] as const;

/** This one declares no capability, as a 0.1.0 agent does, so no wave takes it. */
const OLD_NODE = 'plain-roving';
/** So eu has no web node while all the roving ones are away. */
const ROLES = { held: 'dns', 'held-strict': 'dns', 'held-roving': 'web', plain: 'web' };
const WRITERS = ['a', 'b', 'c'];
const ROLLOUT_AUTHORS = ['x', 'y', 'z'];

export interface Workload {
  api: Api;
  writers: Writers;
  protocolNodes: ProtocolNode[];
  /** Rejects when an actor fails, which is a fault of the harness. */
  running: Promise<unknown>;
}

/** The latest entry of each live zone, and of each zone deleted since then. */
export function zonesOfInterest(log: LogRow[], sinceMs: number): LoggedZone[] {
  const latest = new Map(log.filter((row) => row.kind === 'zone').map((zone) => [zone.id, zone]));
  return [...latest.values()].filter((zone) => !zone.deleted || zone.atMs >= sinceMs);
}

export async function startWorkload(context: RunContext, cluster: Cluster): Promise<Workload> {
  const { history, folder } = context;
  const { url, operatorToken, database } = cluster;
  const operator = new TidemarkClient({ url, token: operatorToken });
  const api = new Api(context, url, operatorToken);
  const writers = new Writers(context, api);
  const protocolNodes: ProtocolNode[] = [];
  const actors: Promise<void>[] = [];
  const rovingIds: string[] = [];
  context.onEnd(() => Promise.allSettled(actors));

  await operator.call('createOrg', { body: { name: ORG } });
  for (const { name, pool, style, refuses, moves } of FLEET) {
    const { id, token } = await operator.call('createNode', { body: { name, pool } });
    const record = newRecord(id, name, refuses);
    history.nodes.push(record);
    if (moves) rovingIds.push(id);
    if (style === 'agent') {
      actors.push(new AgentNode(folder, record).run(context, url, token));
    } else {
      const capabilities = name === OLD_NODE ? undefined : Object.values(ROLLOUT_CAPABILITIES);
      const nodeApi = new Api(context, url, token);
      const node = new ProtocolNode(context, nodeApi, record, { style, capabilities });
      protocolNodes.push(node);
      actors.push(node.run());
    }
  }
  for (const place of [1, 2, 3]) {
    const created = await writers.create(`bulky${place}.example`, BULKY_PREFIX + place, POOLS);
    if (!created) throw new Error('A bulky zone was refused.');
  }
  for (const name of ROLLOUT_AUTHORS) {
    const created = await writers.create(`${name}.example`, `write-${name}-0`, POOLS);
    if (!created) throw new Error('A zone for rollouts was refused.');
    actors.push(new RolloutAuthor(context, api, writers, name).runOnOwnZone(created.zone));
  }

  async function readApi(): Promise<Propagation[] | null> {
    const log = await database.readLog().catch(() => null);
    return log && api.readAll(zonesOfInterest(log, history.rounds.at(-1)?.settlement.atMs ?? 0));
  }

  actors.push(
    ...WRITERS.map((name) => writers.changeZones(name)),
    new RolloutAuthor(context, api, writers, 'w').runOnBusyZones(WRITERS.flatMap(zonesOfWriter)),
    writers.moveNodes(rovingIds),
    ...runReaders(context, api),
    ...runWaiters(context, api, operatorToken),
    runSubscriber(context, cluster.stores.nats.url, readApi),
  );
  return { api, writers, protocolNodes, running: Promise.all(actors) };
}

function newRecord(id: string, name: string, refusesBadZones: boolean): NodeHistory {
  const holdings = [{ atMs: 0, contents: {} }];
  return {
    id,
    name,
    role: ROLES[name],
    refusesBadZones,
    holdings,
    handed: [],
    polls: [],
    absences: [],
  };
}
