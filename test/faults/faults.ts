import { rm } from 'node:fs/promises';
import type { ServiceName } from '@tidemark/contracts';
import type { ServerName } from '@tidemark/embedded';
import { SERVICES, STORES_OF } from './cluster/cluster.ts';
import type { Replica } from './cluster/replica.ts';
import { PROMOTE_STANDBY, RESTORE_POSTGRES, STANDBY_DETOURS } from './postgres-faults.ts';
import { FLUSH_REDIS, KEY_LOSSES, PUT_BACK_REDIS } from './redis-faults.ts';
import { type Fault, linger, type Scene } from './scene.ts';
import { OFFLINE_AFTER_MS, POLL_INTERVAL_MS } from './timing.ts';

/** Long enough for every node to be called offline, if the outage were counted against it. */
const LONG_OUTAGE_MS = OFFLINE_AFTER_MS + POLL_INTERVAL_MS;
const STORES: ServerName[] = ['postgres', 'redis', 'nats'];

type Victims = (scene: Scene) => Promise<Replica[]>;
type Harm = (replica: Replica, scene: Scene) => Promise<void>;

function every(service: ServiceName): Victims {
  return async ({ cluster }) => cluster.replicas.filter((replica) => replica.service === service);
}

function one(service: ServiceName): Victims {
  return async (scene) => [scene.random.pick(await every(service)(scene))];
}

/** While an overlapping fault leaves no publisher, any replica. */
const publisher: Victims = async (scene) => {
  for (const replica of await every('propagation')(scene)) {
    if (await replica.isPublisher(scene.signal)) return [replica];
  }
  return one('propagation')(scene);
};

function ending(signal: 'SIGKILL' | 'SIGTERM'): Harm {
  return (replica, scene) =>
    scene.exclusively(replica, async () => {
      await replica.stop(signal);
      await linger(scene);
      await replica.start(scene.signal);
    });
}

const pausing: Harm = (replica, scene) =>
  scene.exclusively(replica, async () => {
    replica.pause();
    await linger(scene);
    replica.resume();
  });

function breakingLink(how: 'cut' | 'stall', peer: ServerName | 'ingress'): Harm {
  return async (replica, scene) => {
    const link = replica.links[peer];
    if (!link) throw new Error(`${replica.name} has no link to ${peer}.`);
    await scene.exclusively(link, async () => {
      link[how]();
      await linger(scene);
      link.heal();
    });
  };
}

function onReplicas(name: string, victims: Victims, harm: Harm): Fault {
  return {
    name,
    strike: async (scene) =>
      Promise.all((await victims(scene)).map((replica) => harm(replica, scene))),
  };
}

function onStore(verb: string, store: ServerName, how: 'stop' | 'kill' | 'pause'): Fault {
  return {
    name: `${verb} ${store}`,
    strike: (scene) =>
      scene.exclusively(store, async () => {
        const server = scene.cluster.stores[store];
        await server[how]();
        await linger(scene);
        await (how === 'pause' ? server.resume() : server.start(scene.signal));
      }),
  };
}

const HARMS = { kill: ending('SIGKILL'), terminate: ending('SIGTERM'), pause: pausing };

const PROCESS_FAULTS = Object.entries(HARMS).flatMap(([verb, harm]) => [
  onReplicas(`${verb} the publisher`, publisher, harm),
  ...SERVICES.map((service) => onReplicas(`${verb} one ${service}`, one(service), harm)),
]);

const LINK_FAULTS = SERVICES.flatMap((service) =>
  (['cut', 'stall'] as const).flatMap((how) =>
    [...STORES_OF[service], 'ingress' as const].map((peer) =>
      onReplicas(`${how} ${service} from ${peer}`, one(service), breakingLink(how, peer)),
    ),
  ),
);

const STORE_FAULTS = STORES.flatMap((store) => [
  onStore('restart', store, 'stop'),
  onStore('kill', store, 'kill'),
  onStore('pause', store, 'pause'),
]);

const WIPE_NATS: Fault = {
  name: 'wipe nats',
  losesData: true,
  strike: (scene) =>
    scene.exclusively('nats', async () => {
      const { nats } = scene.cluster.stores;
      await nats.kill();
      await rm(nats.storeDir, { recursive: true });
      await linger(scene);
      await nats.start(scene.signal);
    }),
};

export const DATA_LOSSES = [
  FLUSH_REDIS,
  PUT_BACK_REDIS,
  WIPE_NATS,
  RESTORE_POSTGRES,
  PROMOTE_STANDBY,
];

const TOTAL_KILLS = SERVICES.map((service) =>
  onReplicas(`kill every ${service}`, every(service), HARMS.kill),
);

const LONG_OUTAGES = [
  ...STORES.map((store) => onStore('long outage of', store, 'stop')),
  onReplicas('long outage of every poll-gateway', every('poll-gateway'), HARMS.kill),
  {
    name: 'long absence of a node',
    strike: ({ workload, random, durationMs }: Scene) =>
      random.pick(workload.protocolNodes).stayAway(durationMs),
  },
].map((fault): Fault => ({ ...fault, fixedDurationMs: LONG_OUTAGE_MS }));

export const FAULTS: Fault[] = [
  ...PROCESS_FAULTS,
  ...TOTAL_KILLS,
  ...LINK_FAULTS,
  ...STORE_FAULTS,
  ...STANDBY_DETOURS,
  ...KEY_LOSSES,
  ...DATA_LOSSES,
  ...LONG_OUTAGES,
];
