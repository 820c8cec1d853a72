import type { NodeEntry } from '@tidemark/core';
import type { ConfigClient, LogFollower } from '@tidemark/rpc';
import { type Caller, callerIn, ProblemError, unknownToken } from '@tidemark/runtime';

function revoked(): ProblemError {
  return new ProblemError('revoked', 'This node has been revoked; it must stop serving.');
}

/**
 * Identifies nodes by their tokens. The index alone can admit one, but it is checked against
 * config before any refusal: a stale 401 or 410 would take a healthy edge down.
 */
export class NodeIdentity {
  readonly #follower: LogFollower;
  readonly #config: ConfigClient;

  constructor(follower: LogFollower, config: ConfigClient) {
    this.#follower = follower;
    this.#config = config;
  }

  authenticate(tokenHash: string): Caller | Promise<Caller | null> {
    return callerIn(this.#follower.index, tokenHash) ?? this.#findAfterSync(tokenHash);
  }

  /** Undefined when it may have been revoked, deleted or given another token: call `recheck`. */
  active({ tokenHash }: Caller): NodeEntry | undefined {
    const node = this.#follower.index.nodes.byKey(tokenHash);
    return node?.revoked ? undefined : node;
  }

  async recheck(caller: Caller): Promise<NodeEntry> {
    if (!(await this.#findAfterSync(caller.tokenHash))) throw unknownToken();
    const node = this.active(caller);
    if (!node) throw revoked();
    return node;
  }

  async #findAfterSync(tokenHash: string): Promise<Caller | null> {
    await this.#follower.sync();
    const caller = callerIn(this.#follower.index, tokenHash);
    if (!caller && (await this.#config.ask('is-deleted-node', tokenHash))) throw revoked();
    return caller;
  }
}
