import type { ServerName } from '@tidemark/embedded';
import type { Cluster } from './cluster/cluster.ts';
import type { History } from './history.ts';
import type { Random } from './random.ts';
import { pause } from './timing.ts';
import type { Workload } from './workload/workload.ts';

/** What a fault works with. */
export interface Scene {
  cluster: Cluster;
  workload: Workload;
  history: History;
  random: Random;
  signal: AbortSignal;
  durationMs: number;
  /** Two faults on one thing take turns. A store goes by name, since a failover replaces it. */
  exclusively(thing: object | ServerName, work: () => Promise<void>): Promise<void>;
}

export interface Fault {
  name: string;
  /** It destroys data, so subscribers may be told to resync. */
  losesData?: true;
  fixedDurationMs?: number;
  /** Resolves once what it broke is back. */
  strike(scene: Scene): Promise<unknown>;
}

export function linger({ durationMs, signal }: Scene): Promise<void> {
  return pause(durationMs, signal);
}
