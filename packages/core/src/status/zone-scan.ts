import type { NodeEntry, ZoneEntry } from '../log/entry.ts';
import { subscriptionFor, subscriptionsOf } from '../log/subscriptions.ts';
import { rangeWith } from '../log/version-ranges.ts';
import { countLeading } from '../sorted.ts';
import type { Evidence } from './evidence.ts';
import { isDrained } from './maintenance.ts';
import { rejectionsOf } from './rejections.ts';
import { needsWeb, rolesNeededFor, rolesOf } from './roles.ts';
import type { Question, ZoneSnapshot } from './snapshot.ts';
import { type StatusRow, statusRowOf, statusRowsOf } from './status-row.ts';
import { syncStatusOf } from './sync-status.ts';
import { blocksVerdict, decide } from './verdict.ts';

interface Member {
  node: NodeEntry;
  /** It has every version up to this revision that it does not reject. 0 if it is silent or drained. */
  confirmedRevision: number;
}

/** The nodes of a pool that take the DNS zones, or one bundle. */
class Pool {
  /** Of nodes with the same roles and evidence, furthest behind first. */
  readonly groups = new Map<string, Member[]>();
  readonly rejectedZoneIds = new Set<string>();
  readonly rolesNeeded = new Set<string>();
  readonly rolesInService = new Set<string>();
  /** The lowest among those that are not drained. */
  lowestRevision = Number.POSITIVE_INFINITY;
  lacksRole = false;
}

/**
 * Judges many zones at one instant. A node whose cursor is past a zone, and which does not reject it,
 * has it. One such node stands for all like it, so a zone costs only as much as the nodes that may lack it.
 */
export class ZoneScan {
  readonly #evidence: Evidence;
  /** By subscription, and then by name. */
  readonly #pools = new Map<string, Map<string, Pool>>();
  /** How many nodes it has looked at closely, for callers that bound their work. */
  work = 0;

  constructor(evidence: Evidence) {
    this.#evidence = evidence;
    for (const node of evidence.index.nodesByName().filter(({ revoked }) => !revoked)) {
      for (const subscription of subscriptionsOf(node)) this.#add(node, subscription);
    }
    for (const pool of [...this.#pools.values()].flatMap((byName) => [...byName.values()])) {
      pool.lacksRole = [...pool.rolesNeeded].some((role) => !pool.rolesInService.has(role));
      for (const members of pool.groups.values()) {
        members.sort((a, b) => a.confirmedRevision - b.confirmedRevision);
      }
    }
  }

  /** False only for a zone whose latest version is propagated. It looks at no node, so it suits a long list. */
  mayBeBehind(zone: ZoneEntry): boolean {
    const isBehind = this.#poolsOf(zone).some(
      (pool) => pool.lowestRevision < zone.revision || this.#asksAll(zone, pool),
    );
    return (
      isBehind ||
      this.mayLackNodes(zone) ||
      rangeWith(zone.certificateWaits, zone.version) !== undefined
    );
  }

  /** False only if each role that the zone needs has a node in service. */
  mayLackNodes(zone: ZoneEntry): boolean {
    const pools = this.#poolsOf(zone);
    const isServed = pools.some(({ rolesInService: roles }) =>
      needsWeb(zone) ? roles.has('web') : roles.size > 0,
    );
    return !isServed || pools.some((pool) => pool.lacksRole);
  }

  /** It stops at the first node that blocks. */
  isPropagated(zone: ZoneEntry, question: Question): boolean {
    const rows: StatusRow[] = [];
    for (const row of this.#rowsOf(zone)) {
      if (blocksVerdict(zone, row, question)) return false;
      rows.push(row);
    }
    return decide({ evidence: this.#evidence, zone, rows, question }).propagated;
  }

  /** A zone that has pools gets no rows for the nodes that are retiring. */
  snapshotOf(zone: ZoneEntry, question: Question): ZoneSnapshot {
    const evidence = this.#evidence;
    const rows = [...this.#rowsOf(zone)];
    const serving = evidence.index.countNodesFor(zone);
    return { evidence, zone, rows, omitted: Math.max(0, serving - rows.length), question };
  }

  #poolsOf(zone: ZoneEntry): Pool[] {
    const byName = this.#pools.get(subscriptionFor(zone));
    return zone.pools.map((name) => byName?.get(name)).filter((pool) => pool !== undefined);
  }

  #add(node: NodeEntry, subscription: string): void {
    const evidence = this.#evidence;
    const byName = this.#pools.get(subscription) ?? new Map<string, Pool>();
    const pool = byName.get(node.pool) ?? new Pool();
    this.#pools.set(subscription, byName.set(node.pool, pool));
    const report = evidence.reports.of(node.id)?.report;
    const { status, cursor } = syncStatusOf(evidence, node);
    const drained = isDrained(node, evidence.nowMs);
    const confirmedRevision = status === 'offline' || drained ? 0 : (cursor?.revision ?? 0);

    const key = `${rolesOf(report)} ${rolesNeededFor(report)} ${report?.evidence} ${report?.bundleEvidence}`;
    const members = pool.groups.get(key) ?? [];
    members.push({ node, confirmedRevision });
    pool.groups.set(key, members);
    for (const zoneId of rejectionsOf(evidence, node).keys()) pool.rejectedZoneIds.add(zoneId);
    for (const role of rolesNeededFor(report)) pool.rolesNeeded.add(role);
    if (drained) return;
    for (const role of rolesOf(report)) pool.rolesInService.add(role);
    pool.lowestRevision = Math.min(confirmedRevision, pool.lowestRevision);
  }

  /** A cursor says too little of a zone that is rejected, or whose aborted trial may be left. */
  #asksAll({ id }: ZoneEntry, { rejectedZoneIds, lowestRevision }: Pool): boolean {
    if (rejectedZoneIds.size > 0 && rejectedZoneIds.has(id)) return true;
    const aborted = this.#evidence.index.rollouts.abortedOf(id);
    return aborted.some(({ deleted, revision }) => !deleted || lowestRevision < revision);
  }

  *#rowsOf(zone: ZoneEntry): Generator<StatusRow> {
    if (zone.pools.length === 0) {
      this.work += this.#evidence.index.nodesByName().length;
      yield* statusRowsOf(this.#evidence, zone);
    }
    for (const { node } of this.#poolsOf(zone).flatMap((pool) => this.#membersToAsk(zone, pool))) {
      this.work += 1;
      const row = statusRowOf(this.#evidence, zone, node);
      if (row) yield row;
    }
  }

  #membersToAsk(zone: ZoneEntry, pool: Pool): Member[] {
    const revision = this.#asksAll(zone, pool) ? Number.POSITIVE_INFINITY : zone.revision;
    return [...pool.groups.values()].flatMap((members) => {
      const behind = countLeading(members, (member) => member.confirmedRevision < revision);
      return members.slice(0, behind + 1);
    });
  }
}
