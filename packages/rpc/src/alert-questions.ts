import type { ZoneOwner, ZoneProgress } from '@tidemark/contracts';

// What config asks propagation about many zones at once.

export interface ZonesBehindRequest {
  orgId?: string;
  /** Names. */
  zones?: string[];
  states: ZoneProgress['state'][];
  /** A zone's name. */
  after: string;
  limit: number;
}

export interface ZonesBehindAnswer {
  items: (ZoneOwner & { progress: ZoneProgress })[];
  /** The last zone that was looked at; null when that was the last one. */
  next: string | null;
}

export interface AlertsRequest {
  /** The ids of the zones that have been announced as stuck. One is unmuted once it waits only for offline nodes, so that a new fault is news. */
  muted: string[];
  unmuted: string[];
  /** The nodes that have an open alert. */
  alertedNodeIds: string[];
}

/** A version that is to be announced once it is propagated. */
export interface AwaitedVersion {
  zoneId: string;
  version: number;
}

export interface AwaitedAnswer {
  propagated: PropagatedZone[];
  /** The ids of those zones that the log no longer has. */
  gone: string[];
}

export interface StuckZone extends ZoneOwner {
  version: number;
  /** The first few of `node_count`. */
  nodes: { name: string; reason: string }[];
  node_count: number;
  reason: string;
}

export interface PropagatedZone extends ZoneOwner {
  version: number;
  change_id: string;
  deleted: boolean;
  /** The first few drained nodes that lack the version. */
  drained: string[];
  /** The first few that have yet to drop the zone, having left its pools. */
  retiring: string[];
  empty_pools: string[];
  /** The verdict's, with its caveats. */
  message: string;
}

export interface NodeHealth {
  node_id: string;
  node: string;
  pool: string;
  /** `unknown` while it is drained or new, or its report is lost: no alert begins or ends then. */
  health: 'well' | 'offline' | 'lagging' | 'unknown';
  reason: string | null;
}

export interface AlertsAnswer {
  /** Those that are offline, lagging or asked about, and not revoked. */
  nodes: NodeHealth[];
  stuck: StuckZone[];
  recovered: PropagatedZone[];
  /** Announced as stuck, and now waiting only for offline nodes. */
  unmuted: string[];
  /** Ids that were asked about, of zones that the log no longer has. */
  gone: string[];
}
