import type { NodeRole } from '@tidemark/contracts';
import type { ZoneRejection } from './rejections.ts';
import type { ZoneState, ZoneStates } from './zone-states.ts';

interface ServerZones {
  zones: ZoneStates;
  role: NodeRole | undefined;
}

/** The zones of all of a node's servers as one: a zone is served only when each of them serves it. */
export class NodeZones {
  readonly #servers: ServerZones[];

  constructor(servers: ServerZones[]) {
    this.#servers = servers;
  }

  get size(): number {
    return Math.max(...this.#servers.map(({ zones }) => zones.size));
  }

  /** Each zone once, as on the server where it is furthest from being served. */
  outOfSync(): ZoneState[] {
    return worstOfEach(this.#servers.flatMap(({ zones }) => zones.outOfSync()));
  }

  inRollout(): ZoneState[] {
    return worstOfEach(this.#servers.flatMap(({ zones }) => [...zones.inRollout()]));
  }

  /** Null when some failure cannot be put as a rejection. */
  rejections(): ZoneRejection[] | null {
    const byZone = new Map<string, ZoneRejection>();
    for (const { zones, role } of this.#servers) {
      const rejections = zones.rejections();
      if (!rejections) return null;
      for (const rejection of rejections) {
        const first = byZone.get(rejection.zone_id) ?? { ...rejection, role };
        // Servers that are stuck on different versions serve no one version together.
        const agree = first.serving_version === rejection.serving_version;
        const worst = first.pending ? rejection : first;
        byZone.set(rejection.zone_id, {
          ...worst,
          serving_version: agree ? worst.serving_version : null,
          role: first.role === role ? role : undefined,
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
