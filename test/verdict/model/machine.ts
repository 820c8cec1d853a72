import type { Rejection, TrialReport } from '@tidemark/contracts';
import type { ListingPage, ZoneVersion } from '@tidemark/core';
import { nameOf } from './simulation.ts';

export const ZONES = ['a.test', 'b.test'];

/** One version's content. No two are the same, whatever their numbers. */
export interface Change {
  zoneId: string;
  version: number;
  mark: string;
  parent: Change | undefined;
  needsCapability: boolean;
  hasOrigin: boolean;
  /** The record set that it edits. */
  key?: string;
  /** The processes that it took the zone from, and that have served it ever since. */
  stillServedBy: Set<Machine>;
  aborts?: Trial;
  commits?: Trial;
}

/** One rollout's edits, and what they do to nodes. */
export interface Trial {
  id: string;
  zoneId: string;
  refusedBy: string[];
  failsOn: string[];
}

export interface Copy {
  change: Change;
  /** The edits on top of it. */
  trial?: Trial;
  /** The body's `rollout` field. An old agent drops that, and serves the edits all the same. */
  rolloutId?: string;
  /** False when the machine dropped a setting that it did not know. */
  isWhole: boolean;
  /** False once a full listing has made its number meaningless. */
  isComparable: boolean;
}

export function descends(change: Change | undefined, ancestor: Change): boolean {
  return change !== undefined && (change === ancestor || descends(change.parent, ancestor));
}

/** The first edit of the same record set on the way from `change` to `latest`. */
export function overwriteOf(change: Change, latest: Change | undefined): Change | undefined {
  if (!change.key || latest === change || !descends(latest, change)) return undefined;
  return overwriteOf(change, latest.parent) ?? (latest.key === change.key ? latest : undefined);
}

export function servesInFull(copy: Copy | undefined, change: Change): boolean {
  // A copy that lacks a setting is as good as the last change that did without one.
  let whole = copy?.change;
  while (copy && !copy.isWhole && whole?.needsCapability) whole = whole.parent;
  return descends(whole, change);
}

function isSame(a: Copy | undefined, b: Copy | undefined): boolean {
  return ['change', 'trial', 'rolloutId', 'isWhole'].every((field) => a?.[field] === b?.[field]);
}

/** One process of a node. It applies and reports as the agent does. */
export class Machine {
  readonly nodeId: string;
  applied: string | null = null;
  after: string | null = null;
  wanted = new Map<string, Copy>();
  readonly served = new Map<string, Copy>();
  /** Names. */
  refuses: string[] = [];
  /** Undefined if it does not say. */
  roles: string[] | undefined;
  /** Its DNS server takes what its web server refuses. */
  refusesOnlyAsWeb = false;
  isCapable = false;
  /** When it asked for the first page of the listing that gave it `wanted`. */
  listedAtMs = 0;
  #incoming: { zones: Map<string, Copy>; sinceMs: number } | null = null;

  constructor(nodeId: string) {
    this.nodeId = nodeId;
  }

  /** An agent of either kind goes on from the state that the other left. */
  replaceAgent(isCapable: boolean): void {
    this.isCapable = isCapable;
    for (const zones of [this.wanted, this.served, this.#incoming?.zones]) {
      for (const [id, copy] of zones ?? []) zones.set(id, this.#asUnderstood(copy));
    }
  }

  rejections(): Map<string, Rejection> {
    const rejections = new Map();
    const role = this.refusesOnlyAsWeb ? 'web' : undefined;
    for (const zoneId of this.#zoneIds) {
      const [wanted, served] = [this.wanted.get(zoneId), this.served.get(zoneId)];
      if (isSame(wanted, served)) continue;
      const { version } = (wanted ?? served).change;
      const serving_version = served?.isComparable ? served.change.version : null;
      const knowsOfTrial = served?.trial && served.rolloutId;
      if (wanted?.rolloutId && serving_version === version && !knowsOfTrial) continue;
      rejections.set(zoneId, {
        zone_id: zoneId,
        version,
        serving_version,
        reason: 'refused',
        role,
      });
    }
    return rejections;
  }

  trialReports(): TrialReport[] {
    const trials = [...this.wanted.values()].filter(({ trial, rolloutId }) => trial && rolloutId);
    return trials.map((copy) => {
      const { id: rollout_id, zoneId, failsOn } = copy.trial;
      if (!isSame(copy, this.served.get(zoneId))) return { rollout_id, rejection: 'refused' };
      return { rollout_id, checks: [{ status: failsOn.includes(this.nodeId) ? 502 : 200 }] };
    });
  }

  /** The trials that it has been handed and refuses, or that break its site. */
  troubledBy(): Trial[] {
    return [...this.wanted].flatMap(([zoneId, copy]) => {
      const isServed = isSame(copy, this.served.get(zoneId));
      return copy.trial && (!isServed || copy.trial.failsOn.includes(this.nodeId))
        ? copy.trial
        : [];
    });
  }

  /** Applies the listing if this is its last page. */
  take(page: ListingPage, bodyOf: (zone: ZoneVersion) => Copy, nowMs: number): void {
    if (page.reset || !this.#incoming) {
      this.#incoming = { zones: new Map(page.reset ? [] : this.wanted), sinceMs: nowMs };
    }
    const { zones, sinceMs } = this.#incoming;
    for (const zoneId of page.removed) zones.delete(zoneId);
    for (const zone of page.zones) zones.set(zone.id, this.#asUnderstood(bodyOf(zone)));
    for (const [id, copy] of page.reset ? this.served : []) {
      this.served.set(id, { ...copy, isComparable: false });
    }
    this.after = page.more ? page.cursor : null;
    if (page.more) return;

    this.#incoming = null;
    Object.assign(this, { applied: page.cursor, wanted: zones, listedAtMs: sinceMs });
    for (const zoneId of this.#zoneIds) {
      const copy = zones.get(zoneId);
      if (this.refuses.includes(nameOf(zoneId)) || copy?.trial?.refusedBy.includes(this.nodeId))
        continue;
      if (copy) this.served.set(zoneId, copy);
      else this.served.delete(zoneId);
    }
  }

  get #zoneIds(): Set<string> {
    return new Set([...this.wanted.keys(), ...this.served.keys()]);
  }

  #asUnderstood(copy: Copy): Copy {
    if (this.isCapable) return copy;
    return { ...copy, rolloutId: undefined, isWhole: !copy.change.needsCapability };
  }
}
