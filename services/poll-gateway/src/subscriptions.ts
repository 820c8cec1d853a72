import { FILES_ROLE, type PollRequest } from '@tidemark/contracts';
import { DNS_ZONES, type NodeEntry, subscriptionsOf } from '@tidemark/core';
import type { ConfigClient, LogFollower } from '@tidemark/rpc';
import { unavailable } from '@tidemark/runtime';
import { LRUCache } from 'lru-cache';

/** Two clones with different settings would otherwise fill the log in a tight loop. */
const MOST_CHANGES_A_MINUTE = 10;

function wantedBy({ roles, bundles }: PollRequest): string[] {
  const hasOnlyFiles = roles?.length === 1 && roles[0] === FILES_ROLE;
  return [...new Set(bundles), ...(hasOnlyFiles ? [] : [DNS_ZONES])].sort();
}

export function hasOtherSubscriptions(node: NodeEntry, poll: PollRequest): boolean {
  if (!node.subscriptions && !poll.bundles?.length && poll.roles?.[0] !== FILES_ROLE) return false;
  return String(wantedBy(poll)) !== String(subscriptionsOf(node));
}

/** Has config log what a node takes, so that verdicts know it while the node or Redis is away. */
export class Subscriptions {
  readonly #config: ConfigClient;
  readonly #follower: LogFollower;
  readonly #changesByNode = new LRUCache<string, number>({
    max: 10_000,
    ttl: 60_000,
    noUpdateTTL: true,
  });

  constructor(config: ConfigClient, follower: LogFollower) {
    this.#config = config;
    this.#follower = follower;
  }

  async log({ id }: NodeEntry, poll: PollRequest): Promise<void> {
    const changes = this.#changesByNode.get(id) ?? 0;
    if (changes >= MOST_CHANGES_A_MINUTE)
      throw unavailable(
        'The bundles that this node names keep changing. Do two agents have its token?',
      );
    await this.#config.ask('subscriptions', { nodeId: id, wanted: wantedBy(poll) });
    this.#changesByNode.set(id, changes + 1);
    await this.#follower.sync();
  }
}
