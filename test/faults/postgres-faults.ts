import type { TcpProxy } from '../support/proxy.ts';
import { STANDBY_LAG_MS } from './cluster/standbys.ts';
import { type Fault, linger, type Scene } from './scene.ts';
import { POLL_INTERVAL_MS, pause } from './timing.ts';

/** The writers now reuse the numbers of versions that nodes still hold. */
function letVersionsBeReused({ signal }: Scene): Promise<void> {
  return pause(POLL_INTERVAL_MS / 2, signal);
}

export const RESTORE_POSTGRES: Fault = {
  name: 'restore postgres',
  losesData: true,
  strike: (scene) =>
    scene.exclusively('postgres', async () => {
      const { database } = scene.cluster;
      await database.dump();
      await linger(scene);
      await database.restore();
      await letVersionsBeReused(scene);
    }),
};

export const PROMOTE_STANDBY: Fault = {
  name: 'promote a standby',
  losesData: true,
  strike: (scene) =>
    scene.exclusively('postgres', async () => {
      const { standbys } = scene.cluster;
      const standby = await standbys.start();
      await pause(scene.durationMs - STANDBY_LAG_MS, scene.signal);
      // A promotion applies all that was received, so only what never arrives is lost.
      standby.disconnect();
      await pause(STANDBY_LAG_MS, scene.signal);
      await standbys.failOverTo(standby);
      await letVersionsBeReused(scene);
    }),
};

/** The standby runs until the round has settled, so config has to leave it by itself. */
function leadingToStandby(name: string, choose: (links: TcpProxy[], scene: Scene) => TcpProxy[]) {
  function strike(scene: Scene): Promise<void> {
    return scene.exclusively('postgres', async () => {
      const { replicas, standbys, stores } = scene.cluster;
      const standby = await standbys.start();

      async function lead(link: TcpProxy): Promise<void> {
        link.cut();
        link.leadTo(standby.url);
        link.heal();
        await linger(scene);
        link.leadTo(stores.postgres.url);
      }

      const everyLink = replicas.flatMap(({ links }) => links.postgres ?? []);
      const chosen = choose(everyLink, scene);
      await Promise.all(chosen.map((link) => scene.exclusively(link, () => lead(link))));
    });
  }
  return { name, strike };
}

export const STANDBY_DETOURS: Fault[] = [
  leadingToStandby('lead one config to a standby', (links, { random }) => [random.pick(links)]),
  leadingToStandby('lead every config to a standby', (links) => links),
];
