import { countLeading } from '../sorted.ts';
import type { NodeEntry, RolloutEntry } from './entry.ts';
import { EntryList } from './entry-list.ts';
import {
  nodeNumberOf,
  nodesAffectedBy,
  participantsOf,
  type RolloutRole,
  roleAt,
} from './rollout-roles.ts';

interface NodeRollouts {
  activeIds: Set<string>;
  /** The entries that changed one of its roles. */
  changes: EntryList<RolloutEntry>;
}

const NONE: readonly RolloutEntry[] = [];

/** The rollouts of the log's window, by zone and by node. */
export class RolloutIndex {
  /** By id: those that are neither completed nor withdrawn. */
  readonly unfinished = new Map<string, RolloutEntry>();
  readonly #byId = new Map<string, RolloutEntry>();
  /** The latest entry of each rollout, in the order in which they started. */
  readonly #byZone = new Map<string, RolloutEntry[]>();
  readonly #abortedByZone = new Map<string, RolloutEntry[]>();
  readonly #byNode = new Map<number, NodeRollouts>();
  readonly #isInWindow: (entry: RolloutEntry) => boolean;

  constructor(isInWindow: (entry: RolloutEntry) => boolean) {
    this.#isInWindow = isInWindow;
  }

  apply(entry: RolloutEntry): void {
    this.#byId.set(entry.id, entry);
    if (entry.deleted) this.unfinished.delete(entry.id);
    else this.unfinished.set(entry.id, entry);

    const ofZone = this.#byZone.get(entry.zoneId) ?? [];
    const place = countLeading(ofZone, ({ started }) => started.revision < entry.started.revision);
    ofZone.splice(place, ofZone[place]?.id === entry.id ? 1 : 0, entry);
    this.#setOfZone(entry.zoneId, ofZone);

    const affected = nodesAffectedBy(entry);
    for (const number of participantsOf(entry)) {
      const { activeIds, changes } = this.#ofNode(number);
      if (entry.ended) activeIds.delete(entry.id);
      else activeIds.add(entry.id);
      if (affected.has(number)) changes.append(entry);
    }
  }

  /** For a rollout's last entry, once that has left the window. */
  forget({ id, zoneId }: RolloutEntry): void {
    this.#byId.delete(id);
    const others = (this.#byZone.get(zoneId) ?? []).filter((rollout) => rollout.id !== id);
    this.#setOfZone(zoneId, others);
  }

  forgetNode(node: NodeEntry): void {
    this.#byNode.delete(nodeNumberOf(node));
  }

  byId(id: string): RolloutEntry | undefined {
    return this.#byId.get(id);
  }

  latestOf(zoneId: string): RolloutEntry | undefined {
    return this.#byZone.get(zoneId)?.at(-1);
  }

  abortedOf(zoneId: string): readonly RolloutEntry[] {
    return this.#abortedByZone.get(zoneId) ?? NONE;
  }

  /** A zone has one rollout at a time, so only the last to start by then can give a role. */
  roleAt(zoneId: string, node: NodeEntry, revision: number): RolloutRole | undefined {
    const ofZone = this.#byZone.get(zoneId);
    const rollout =
      ofZone?.[countLeading(ofZone, ({ started }) => started.revision <= revision) - 1];
    return rollout && roleAt(rollout, node, revision);
  }

  /** The entries after the revision that changed one of the node's roles. */
  changesAfter(node: NodeEntry, revision: number): RolloutEntry[] {
    return [...(this.#byNode.get(nodeNumberOf(node))?.changes.after(revision) ?? [])];
  }

  hasChangesAfter(node: NodeEntry, revision: number): boolean {
    return (this.#byNode.get(nodeNumberOf(node))?.changes.countAfter(revision) ?? 0) > 0;
  }

  /** Whether the node now has a role in a rollout of one of these zones. */
  involves(node: NodeEntry, zones: readonly { id: string }[]): boolean {
    const activeIds = this.#byNode.get(nodeNumberOf(node))?.activeIds;
    if (!activeIds?.size) return false;
    return zones.some(({ id }) => activeIds.has(this.latestOf(id)?.id ?? ''));
  }

  #setOfZone(zoneId: string, rollouts: RolloutEntry[]): void {
    const aborted = rollouts.filter(({ state }) => state === 'aborted');
    if (aborted.length > 0) this.#abortedByZone.set(zoneId, aborted);
    else this.#abortedByZone.delete(zoneId);
    if (rollouts.length > 0) this.#byZone.set(zoneId, rollouts);
    else this.#byZone.delete(zoneId);
  }

  #ofNode(number: number): NodeRollouts {
    let ofNode = this.#byNode.get(number);
    if (!ofNode) {
      ofNode = { activeIds: new Set(), changes: new EntryList(this.#isInWindow) };
      this.#byNode.set(number, ofNode);
    }
    return ofNode;
  }
}
