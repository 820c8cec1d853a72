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
} from './entry.ts';
import { PoolLog } from './pool-log.ts';

/**
 * The log in memory: the live state, and every zone as it was at each revision of the window.
 * Its size follows those two and not the length of history.
 */
export class LogIndex {
  readonly orgs = new Directory<OrgEntry>((org) => org.name);
  readonly tokens = new Directory<TokenEntry>((token) => token.hash);
  readonly nodes = new Directory<NodeEntry>((node) => node.tokenHash);
  readonly zones = new Directory<ZoneEntry>((zone) => zone.name);
  /** For each capability, the ids of the live zones that require it. */
  readonly zonesRequiring = new Map<string, Set<string>>();
  readonly window: number;

  #head: Position;
  #floor: number;
  #databaseStart: DatabaseEntry | null = null;
  #nodesByName: NodeEntry[] | null = null;
  readonly #entriesInWindow = new Map<number, LogEntry>();
  /** Oldest first: each zone's version at the floor, then those after it. */
  readonly #zoneVersions = new Map<string, ZoneEntry[]>();
  readonly #poolLogs = new Map<string, PoolLog>();

  constructor(snapshot: LogSnapshot) {
    this.window = snapshot.window;
    this.#floor = snapshot.floor;
    this.#head = snapshot.head;
    for (const entry of snapshot.entries) this.#take(entry);
  }

  get head(): Position {
    return this.#head;
  }

  get floor(): number {
    return this.#floor;
  }

  /** The last place at which a restore or a failover may have cut the log. */
  get databaseStart(): DatabaseEntry | null {
    return this.#databaseStart;
  }

  /** Takes the entry if it is the next one in this history. */
  append(entry: LogEntry): boolean {
    const isNext =
      entry.revision === this.#head.revision + 1 && entry.previousMark === this.#head.mark;
    if (!isNext) return false;
    this.#take(entry);
    this.#head = { revision: entry.revision, mark: entry.mark };
    while (this.#floor < entry.revision - this.window) this.#raiseFloor();
    return true;
  }

  /** False for a position that is expired, ahead of this index, or from another history. */
  knows({ revision, mark }: Position): boolean {
    if (revision === this.#head.revision) return mark === this.#head.mark;
    return this.#entriesInWindow.get(revision)?.mark === mark;
  }

  /** True for a position that is not merely expired: a restore has undone it. */
  isUndone(position: Position): boolean {
    return position.revision > this.#floor && !this.knows(position);
  }

  entryAt(revision: number): LogEntry | undefined {
    return this.#entriesInWindow.get(revision);
  }

  /** The zone as it was at a revision of the window; undefined before it was made. */
  zoneAt(zoneId: string, revision: number): ZoneEntry | undefined {
    const versions = this.#zoneVersions.get(zoneId) ?? [];
    return versions[countLeading(versions, (entry) => entry.revision <= revision) - 1];
  }

  /** Unlike `zones`, this also finds a zone that was deleted within the window. */
  latestZone(zoneId: string): ZoneEntry | undefined {
    return this.#zoneVersions.get(zoneId)?.at(-1);
  }

  *latestZones(): Generator<ZoneEntry> {
    for (const versions of this.#zoneVersions.values()) yield versions.at(-1) as ZoneEntry;
  }

  /** That version of the zone or, when it has left the window, the oldest that has not. */
  versionOrLater(zoneId: string, version: number): ZoneEntry | undefined {
    const versions = this.#zoneVersions.get(zoneId) ?? [];
    return versions[countLeading(versions, (entry) => entry.version < version)];
  }

  /** Undefined when it does not exist yet, or has left the window. */
  zoneVersion(zoneId: string, version: number): ZoneEntry | undefined {
    const entry = this.versionOrLater(zoneId, version);
    return entry?.version === version ? entry : undefined;
  }

  poolLog(pool: string): PoolLog {
    let poolLog = this.#poolLogs.get(pool);
    if (!poolLog) {
      poolLog = new PoolLog((entry) => this.#isNeededIn(pool, entry));
      this.#poolLogs.set(pool, poolLog);
    }
    return poolLog;
  }

  nodesByName(): readonly NodeEntry[] {
    this.#nodesByName ??= [...this.nodes.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
    return this.#nodesByName;
  }

  #take(entry: LogEntry): void {
    if (entry.revision > this.#floor) this.#entriesInWindow.set(entry.revision, entry);
    switch (entry.kind) {
      case 'org':
        this.orgs.apply(entry);
        break;
      case 'token':
        this.tokens.apply(entry);
        break;
      case 'node':
        this.nodes.apply(entry);
        this.#nodesByName = null;
        break;
      case 'zone':
        this.#takeZone(entry);
        break;
      case 'database':
        this.#databaseStart = entry;
        break;
    }
  }

  #takeZone(entry: ZoneEntry): void {
    const versions = this.#zoneVersions.get(entry.id);
    const { pools: poolsBefore = [], rollbacks } = versions?.at(-1) ?? {};
    // A 0.1.0 config replica leaves them out during a rolling upgrade.
    if (rollbacks) entry.rollbacks ??= rollbacks;
    if (versions) versions.push(entry);
    else this.#zoneVersions.set(entry.id, [entry]);
    this.zones.apply(entry);
    for (const pool of new Set([...poolsBefore, ...entry.pools])) this.poolLog(pool).append(entry);

    for (const zoneIds of this.zonesRequiring.values()) zoneIds.delete(entry.id);
    for (const capability of entry.deleted ? [] : (entry.requires ?? [])) {
      const zoneIds = this.zonesRequiring.get(capability) ?? new Set();
      this.zonesRequiring.set(capability, zoneIds.add(entry.id));
    }
  }

  #raiseFloor(): void {
    this.#floor += 1;
    const entry = this.#entriesInWindow.get(this.#floor);
    this.#entriesInWindow.delete(this.#floor);
    if (entry?.kind !== 'zone') return;

    const versions = this.#zoneVersions.get(entry.id) ?? [];
    if (entry.deleted) this.#zoneVersions.delete(entry.id);
    else versions.splice(0, versions.indexOf(entry));
  }

  /** Below the floor only full listings read a pool's log, and they want just its zones. */
  #isNeededIn(pool: string, entry: ZoneEntry): boolean {
    if (entry.revision > this.#floor) return true;
    return entry.pools.includes(pool) && this.zoneAt(entry.id, this.#floor) === entry;
  }
}
