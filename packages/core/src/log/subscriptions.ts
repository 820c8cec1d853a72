import { isBundle } from '@tidemark/contracts';
import type { NodeState, ZoneState } from './entry.ts';
import {
  covers,
  intersect,
  joinTouching,
  type Membership,
  type Moment,
  moveToPools,
  overlapsOf,
  type Span,
} from './memberships.ts';

// Of what its pool has, a node takes only what it subscribes to: the DNS zones, and the bundles that its
// own settings name. A subscription is kept like a membership, with one of those in place of the pool.

export const DNS_ZONES = 'dns';

/** Only a node that names ever new bundles comes to this. One that cannot drop a bundle says so itself. */
const MOST_KEPT = 300;
const ONLY_DNS_ZONES = [DNS_ZONES];
const ALWAYS_DNS_ZONES = [{ pool: DNS_ZONES, from: { revision: 0, atMs: 0 }, until: null }];

type Subscriber = Pick<NodeState, 'subscriptions'>;

export function subscriptionFor({ name }: Pick<ZoneState, 'name'>): string {
  return isBundle(name) ? name : DNS_ZONES;
}

/** The present ones, sorted. */
export function subscriptionsOf({ subscriptions }: Subscriber): string[] {
  if (!subscriptions) return ONLY_DNS_ZONES;
  const open = subscriptions.filter(({ until }) => until === null);
  return open.map(({ pool }) => pool).sort();
}

/** Names the nodes of a pool that take the zone. */
export function peerGroupOf(zone: Pick<ZoneState, 'name'>, pool: string): string {
  return `${pool} ${subscriptionFor(zone)}`;
}

/** Those that take nothing are a group too. */
export function peerGroupsOf(node: Subscriber & Pick<NodeState, 'pool'>): string[] {
  const groups = subscriptionsOf(node).map((subscription) => `${node.pool} ${subscription}`);
  return groups.length > 0 ? groups : [node.pool];
}

/** The revisions in which the node subscribed to the zone, oldest first. */
export function subscribedSpans(node: Subscriber, zone: Pick<ZoneState, 'name'>): Span[] {
  const wanted = subscriptionFor(zone);
  return (node.subscriptions ?? ALWAYS_DNS_ZONES).filter(({ pool }) => pool === wanted);
}

/** It does now, and has without a break since the revision. */
export function subscribes(
  node: Subscriber,
  zone: Pick<ZoneState, 'name'>,
  sinceRevision = Number.MAX_SAFE_INTEGER,
): boolean {
  if (!node.subscriptions) return !isBundle(zone.name);
  return subscribedSpans(node, zone).some((span) => !span.until && covers(span, sinceRevision));
}

/** A cursor from before this names a configuration with other zones than the node now takes. */
export function lastResubscribed({ subscriptions = [] }: Subscriber): Moment {
  const moments = subscriptions.map(({ from, until }) => until ?? from);
  const later = (a: Moment, b: Moment): Moment => (b.revision > a.revision ? b : a);
  return moments.reduce(later, { revision: 0, atMs: 0 });
}

export function resubscribe(node: Subscriber, wanted: string[], now: Moment): Membership[] {
  const earlier = node.subscriptions ?? ALWAYS_DNS_ZONES;
  const all = moveToPools(earlier, wanted, { ...now, version: null });
  const ended = all.filter(({ until }) => until !== null);
  const forgotten = new Set(ended.slice(0, Math.max(0, all.length - MOST_KEPT)));
  return all.filter((each) => !forgotten.has(each));
}

/** The revisions in which a node had to serve a zone, oldest first. A move leaves no gap. */
export function assignmentsOf(
  zone: Pick<ZoneState, 'name' | 'memberships'>,
  node: Pick<NodeState, 'subscriptions' | 'memberships'>,
): Span[] {
  if (!node.subscriptions && isBundle(zone.name)) return [];
  const inPools = overlapsOf(zone.memberships, node.memberships);
  if (!node.subscriptions) return inPools;
  const subscribed = subscribedSpans(node, zone);
  return joinTouching(
    inPools.flatMap((span) => subscribed.flatMap((other) => intersect(span, other) ?? [])),
  );
}
