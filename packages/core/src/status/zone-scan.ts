import type { NodeEntry, ZoneEntry } from '../log/entry.ts';
import { countLeading } from '../sorted.ts';
import type { Evidence } from './evidence.ts';
import { isDrained } from './maintenance.ts';
import { rejectionsOf } from './rejections.ts';
import { type StatusRow, statusRowOf, statusRowsOf } from './status-row.ts';
import { syncStatusOf } from './sync-status.ts';
import { blocksVerdict, isPropagated, type Question } from './verdict.ts';

interface Member {
  node: NodeEntry;
  /** It has every version up to this revision that it does not reject. 0 if it is silent. */
  confirmedRevision: number;
}

interface PoolMembers {
  /** Furthest behind first. */
  members: Member[];
  rejectedZoneIds: Set<string>;
  /** The lowest among those that are not drained. */
  lowestRevision?: number;
}

/**
 * Judges many zones at one instant. A node whose cursor is past a zone, and which does not reject it,
 * has it. One such node stands for all, so a zone costs only as much as the nodes that may lack it.
 */
export class ZoneScan {
  readonly #evidence: Evidence;
  readonly #pools = new Map<string, PoolMembers>();
  /** How many nodes it has looked at closely, for callers that bound their work. */
  work = 0;

  constructor(evidence: Evidence) {
    this.#evidence = evidence;
    for (const node of evidence.index.nodesByName()) {
      if (node.revoked) continue;
      const { status, cursor } = syncStatusOf(evidence, node);
      const confirmedRevision = status === 'offline' ? 0 : (cursor?.revision ?? 0);
      const pool: PoolMembers = this.#pools.get(node.pool) ?? {
        members: [],
        rejectedZoneIds: new Set(),
      };
      this.#pools.set(node.pool, pool);
      pool.members.push({ node, confirmedRevision });
      if (!isDrained(node, evidence.nowMs)) {
        pool.lowestRevision = Math.min(confirmedRevision, pool.lowestRevision ?? confirmedRevision);
      }
      for (const zoneId of rejectionsOf(evidence, node).keys()) pool.rejectedZoneIds.add(zoneId);
    }
    for (const { members } of this.#pools.values()) {
      members.sort((a, b) => a.confirmedRevision - b.confirmedRevision);
    }
  }

  /** False only for a zone whose latest version is propagated. It looks at no node, so it suits a long list. */
  mayBeBehind({ id, revision, pools }: ZoneEntry): boolean {
    let hasNode = false;
    for (const name of pools) {
      const pool = this.#pools.get(name);
      if (pool?.lowestRevision === undefined) continue;
      const { lowestRevision, rejectedZoneIds } = pool;
      if (lowestRevision < revision || (rejectedZoneIds.size > 0 && rejectedZoneIds.has(id)))
        return true;
      hasNode = true;
    }
    return !hasNode;
  }

  isPropagated(zone: ZoneEntry, question: Question): boolean {
    const rows: StatusRow[] = [];
    for (const row of this.rowsOf(zone)) {
      if (blocksVerdict(zone, row, question)) return false;
      rows.push(row);
    }
    return isPropagated({ evidence: this.#evidence, zone, rows, question });
  }

  /** Of the nodes that may lack the zone's latest version, and of one per pool that has it. */
  *rowsOf(zone: ZoneEntry): Generator<StatusRow> {
    if (zone.pools.length === 0) {
      this.work += this.#evidence.index.nodesByName().length;
      yield* statusRowsOf(this.#evidence, zone);
    }
    for (const { node } of zone.pools.flatMap((pool) => this.#membersToAsk(zone, pool))) {
      this.work += 1;
      const row = statusRowOf(this.#evidence, zone, node);
      if (row) yield row;
    }
  }

  #membersToAsk({ id, revision }: ZoneEntry, poolName: string): Member[] {
    const pool = this.#pools.get(poolName);
    if (!pool) return [];
    if (pool.rejectedZoneIds.has(id)) return pool.members;
    const behind = countLeading(pool.members, (member) => member.confirmedRevision < revision);
    return pool.members.slice(0, behind + 1);
  }
}
