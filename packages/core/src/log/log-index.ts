import { countLeading } from '../sorted.ts';
import { Directory } from './directory.ts';
import type {
  DatabaseEntry,
  LogEntry,
  LogSnapshot,
  NodeEntry,
  OrgEntry,
  Position,
  TokenEntry,
  ZoneEntry,
  ZoneRejections,
} from './entry.ts';
import { EntryList } from './entry-list.ts';
import { RolloutIndex } from './rollout-index.ts';
import { nodeNumberOf } from './rollout-roles.ts';
import { SerialIndex } from './serial-index.ts';
import { peerGroupOf, peerGroupsOf } from './subscriptions.ts';

/**
 * The log in memory: the live state, and every zone as it was at each revision of the window.
 * Its size follows those two and not the length of history.
 */
export class LogIndex {
  readonly orgs = new Directory<OrgEntry>((org) => org.name);
  readonly tokens = new Directory<TokenEntry>((token) => token.hash);
  readonly nodes = new Directory<NodeEntry>((node) => node.tokenHash);
  readonly zones = new Directory<ZoneEntry>((zone) => zone.name);
  readonly rollouts = new RolloutIndex((entry) => entry.revision > this.#compactedRevision);
  readonly serials = new SerialIndex((entry) => entry.revision > this.#compactedRevision);
  /** For each capability, the ids of the live zones that require it. */
  readonly zonesRequiring = new Map<string, Set<string>>();
  /** By zone id. */
  readonly rejections = new Map<string, ZoneRejections>();
  readonly window: number;

  #head: Position;
  #compactedRevision: number;
  #databaseStart: DatabaseEntry | null = null;
  #nodesByName: NodeEntry[] | null = null;
  /** By peer group. */
  readonly #nodeCounts = new Map<string, number>();
  readonly #nodesByNumber = new Map<number, NodeEntry>();
  readonly #entriesInWindow = new Map<number, LogEntry>();
  /** Oldest first: each zone's entry at the compacted revision, then those after it. */
  readonly #entriesByZone = new Map<string, ZoneEntry[]>();
  readonly #zoneIdsByOrg = new Map<string, Set<string>>();
  readonly #poolLogs = new Map<string, EntryList<ZoneEntry>>();

  constructor(snapshot: LogSnapshot) {
    this.window = snapshot.window;
    this.#compactedRevision = snapshot.compactedRevision;
    this.#head = snapshot.head;
    for (const entry of snapshot.entries) this.#add(entry);
  }

  get head(): Position {
    return this.#head;
  }

  get compactedRevision(): number {
    return this.#compactedRevision;
  }

  /** The entry of the database's last start, where a restore may have cut the log. */
  get databaseStart(): DatabaseEntry | null {
    return this.#databaseStart;
  }

  /** The revision is from before Postgres's last start, which may have been a restore. */
  predatesStart(revision: number): boolean {
    return revision < (this.#databaseStart?.revision ?? 0);
  }

  /** Adds the entry if it is the next one in this history. */
  append(entry: LogEntry): boolean {
    const isNext =
      entry.revision === this.#head.revision + 1 && entry.previousMark === this.#head.mark;
    if (!isNext) return false;
    this.#add(entry);
    this.#head = { revision: entry.revision, mark: entry.mark };
    while (this.#compactedRevision < entry.revision - this.window) this.#compactNext();
    return true;
  }

  /** False for a position that is expired, ahead of this index, or from another history. */
  knows({ revision, mark }: Position): boolean {
    if (revision === this.#head.revision) return mark === this.#head.mark;
    return this.#entriesInWindow.get(revision)?.mark === mark;
  }

  /** True for a position that a restore has undone. False for one that has only expired. */
  isUndone(position: Position): boolean {
    return position.revision > this.#compactedRevision && !this.knows(position);
  }

  entryAt(revision: number): LogEntry | undefined {
    return this.#entriesInWindow.get(revision);
  }

  /** The zone as it was at a revision of the window; undefined before it was made. */
  zoneAt(zoneId: string, revision: number): ZoneEntry | undefined {
    const entries = this.#entriesByZone.get(zoneId) ?? [];
    return entries[countLeading(entries, (entry) => entry.revision <= revision) - 1];
  }

  /** Unlike `zones`, this also finds a zone that was deleted within the window. */
  latestZone(zoneId: string): ZoneEntry | undefined {
    return this.#entriesByZone.get(zoneId)?.at(-1);
  }

  *latestZones(): Generator<ZoneEntry> {
    for (const entries of this.#entriesByZone.values()) yield entries.at(-1) as ZoneEntry;
  }

  /** Also those that have moved away from it. */
  *latestZonesOf(orgId: string): Generator<ZoneEntry> {
    for (const zoneId of this.#zoneIdsByOrg.get(orgId) ?? []) {
      const zone = this.latestZone(zoneId);
      if (zone) yield zone;
    }
  }

  /** The entry of that version or, when that has left the window, the oldest that has not. */
  versionOrLater(zoneId: string, version: number): ZoneEntry | undefined {
    const entries = this.#entriesByZone.get(zoneId) ?? [];
    return entries[countLeading(entries, (entry) => entry.version < version)];
  }

  /** Undefined when it does not exist yet, or has left the window. */
  zoneVersion(zoneId: string, version: number): ZoneEntry | undefined {
    const entry = this.versionOrLater(zoneId, version);
    return entry?.version === version ? entry : undefined;
  }

  /** The entries in which a zone changed in the pool, joined it or left it. */
  poolLog(pool: string): EntryList<ZoneEntry> {
    let poolLog = this.#poolLogs.get(pool);
    if (!poolLog) {
      poolLog = new EntryList((entry) => this.#isNeededIn(pool, entry));
      this.#poolLogs.set(pool, poolLog);
    }
    return poolLog;
  }

  nodesByName(): readonly NodeEntry[] {
    this.#nodesByName ??= [...this.nodes.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
    return this.#nodesByName;
  }

  /** Those that would take the zone. Revoked ones do not count. */
  countNodesFor(zone: ZoneEntry, pools = zone.pools): number {
    const countIn = (pool: string): number => this.#nodeCounts.get(peerGroupOf(zone, pool)) ?? 0;
    return pools.reduce((sum, pool) => sum + countIn(pool), 0);
  }

  nodeByNumber(number: number): NodeEntry | undefined {
    return this.#nodesByNumber.get(number);
  }

  #add(entry: LogEntry): void {
    if (entry.revision > this.#compactedRevision) this.#entriesInWindow.set(entry.revision, entry);
    if (entry.kind === 'org') this.orgs.apply(entry);
    if (entry.kind === 'token') this.tokens.apply(entry);
    if (entry.kind === 'zone') this.#addZone(entry);
    if (entry.kind === 'database') this.#databaseStart = entry;
    if (entry.kind === 'node') this.#addNode(entry);
    if (entry.kind === 'rollout') this.rollouts.apply(entry);
    if (entry.kind === 'rejections') this.rejections.set(entry.zoneId, entry);
    if (entry.kind === 'serial') this.serials.apply(entry);
  }

  #addNode(entry: NodeEntry): void {
    this.#countNode(this.nodes.byId(entry.id), -1);
    this.#countNode(entry, 1);
    this.nodes.apply(entry);
    this.#nodesByName = null;
    if (entry.deleted) {
      this.#nodesByNumber.delete(nodeNumberOf(entry));
      this.rollouts.forgetNode(entry);
    } else {
      this.#nodesByNumber.set(nodeNumberOf(entry), entry);
    }
  }

  #countNode(node: NodeEntry | undefined, change: number): void {
    if (!node || node.revoked) return;
    for (const key of peerGroupsOf(node))
      this.#nodeCounts.set(key, (this.#nodeCounts.get(key) ?? 0) + change);
  }

  #addZone(entry: ZoneEntry): void {
    const entries = this.#entriesByZone.get(entry.id);
    const { pools: poolsBefore = [], rollbacks } = entries?.at(-1) ?? {};
    // A stored entry lacks them if 0.1.0 wrote it while 0.2.0 was being rolled out.
    if (rollbacks) entry.rollbacks ??= rollbacks;
    if (entries) entries.push(entry);
    else this.#entriesByZone.set(entry.id, [entry]);
    this.zones.apply(entry);
    const ofOrg = this.#zoneIdsByOrg.get(entry.orgId) ?? new Set();
    this.#zoneIdsByOrg.set(entry.orgId, ofOrg.add(entry.id));
    for (const pool of new Set([...poolsBefore, ...entry.pools])) this.poolLog(pool).append(entry);

    for (const zoneIds of this.zonesRequiring.values()) zoneIds.delete(entry.id);
    for (const capability of entry.deleted ? [] : (entry.requires ?? [])) {
      const zoneIds = this.zonesRequiring.get(capability) ?? new Set();
      this.zonesRequiring.set(capability, zoneIds.add(entry.id));
    }
  }

  #compactNext(): void {
    this.#compactedRevision += 1;
    const entry = this.#entriesInWindow.get(this.#compactedRevision);
    this.#entriesInWindow.delete(this.#compactedRevision);
    if (entry?.kind === 'rollout' && entry.deleted) this.rollouts.forget(entry);
    if (entry?.kind !== 'zone') return;

    const entries = this.#entriesByZone.get(entry.id) ?? [];
    entries.splice(0, entries.indexOf(entry));
    if (!entry.deleted) return;
    this.#entriesByZone.delete(entry.id);
    this.#zoneIdsByOrg.get(entry.orgId)?.delete(entry.id);
    this.serials.forget(entry.id);
    this.rejections.delete(entry.id);
  }

  /** Below the compacted revision only full listings read a pool's log, and they want just its zones. */
  #isNeededIn(pool: string, entry: ZoneEntry): boolean {
    if (entry.revision > this.#compactedRevision) return true;
    return entry.pools.includes(pool) && this.zoneAt(entry.id, this.#compactedRevision) === entry;
  }
}
