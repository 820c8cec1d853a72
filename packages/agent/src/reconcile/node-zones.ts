import type { ZoneRejection } from './rejections.ts';
import type { ServerReconciler } from './server-reconciler.ts';
import type { ZoneState } from './zone-states.ts';

/** The zones of all of a node's servers as one: a zone is served only when each of them serves it. */
export class NodeZones {
  readonly #servers: ServerReconciler[];

  constructor(servers: ServerReconciler[]) {
    this.#servers = servers;
  }

  get size(): number {
    return Math.max(...this.#servers.map(({ zoneStates }) => zoneStates.size));
  }

  /** Each zone once, as on the server where it is furthest from being served. */
  outOfSync(): ZoneState[] {
    return worstOfEach(this.#servers.flatMap(({ zoneStates }) => zoneStates.outOfSync()));
  }

  inRollout(): ZoneState[] {
    return worstOfEach(this.#servers.flatMap(({ zoneStates }) => zoneStates.inRollout()));
  }

  /** Null when some failure cannot be put as a rejection. */
  rejections(): ZoneRejection[] | null {
    const byZone = new Map<string, ZoneRejection>();
    for (const { zoneStates, server } of this.#servers) {
      const rejections = zoneStates.rejections();
      if (!rejections) return null;
      for (const rejection of rejections) {
        const first = byZone.get(rejection.zone_id) ?? { ...rejection, role: server.role };
        // Servers that are stuck on different versions serve no one version together.
        const agree = first.serving_version === rejection.serving_version;
        const worst = first.pending ? rejection : first;
        byZone.set(rejection.zone_id, {
          ...worst,
          serving_version: agree ? worst.serving_version : null,
          role: first.role === server.role ? server.role : undefined,
        });
      }
    }
    return [...byZone.values()];
  }
}

function distanceOf({ failure, good, desired, verified }: ZoneState): number {
  if (failure) return 3;
  if (good !== desired) return 2;
  return verified ? 0 : 1;
}

function worstOfEach(entries: ZoneState[]): ZoneState[] {
  const byName = new Map<string, ZoneState>();
  for (const entry of entries) {
    const other = byName.get(entry.name);
    if (!other || distanceOf(entry) > distanceOf(other)) byName.set(entry.name, entry);
  }
  return [...byName.values()];
}
