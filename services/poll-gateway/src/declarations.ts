import {
  DNSSEC_CAPABILITY,
  declaresWebRole,
  FILES_ROLE,
  type PollRequest,
  PROXY_ONLY_CAPABILITY,
} from '@tidemark/contracts';
import type { ConfigClient } from '@tidemark/rpc';

interface Known {
  /** As of the first poll that this gateway saw. */
  servesWeb: boolean;
  /** What config has been told, or is being told. */
  told: string | null;
}

/** Passes on to config what it must know of a node's polls. No poll waits for that. */
export class Declarations {
  readonly #config: ConfigClient;
  readonly #byNode = new Map<string, Known>();

  constructor(config: ConfigClient) {
    this.#config = config;
  }

  note(nodeId: string, poll: PollRequest): void {
    const nameservers = poll.nameservers ?? null;
    const known = this.#byNode.get(nodeId) ?? {
      servesWeb: declaresWebRole(poll.capabilities ?? []),
      told: null,
    };
    const lacksDnssec =
      poll.roles?.[0] !== FILES_ROLE &&
      !poll.capabilities?.some(
        (name) => name === DNSSEC_CAPABILITY || name === PROXY_ONLY_CAPABILITY,
      );
    const news = `${lacksDnssec} ${nameservers}`;
    if (known.told === news) return;
    known.told = news;
    this.#byNode.set(nodeId, known);
    this.#config
      .ask('declaration', { nodeId, servesWeb: known.servesWeb, lacksDnssec, nameservers })
      .catch(() => {
        known.told = null;
      });
  }

  forget(nodeId: string): void {
    this.#byNode.delete(nodeId);
  }
}
