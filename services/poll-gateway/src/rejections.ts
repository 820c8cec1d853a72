import type { RejectedVersions } from '@tidemark/core';
import type { ConfigClient } from '@tidemark/rpc';

function keyOf({ from, to, latest }: RejectedVersions): string {
  return `${latest.mark} ${from} ${to}`;
}

/** Has config log rejections, once for all the nodes that report them together. */
export class Rejections {
  readonly #config: ConfigClient;
  readonly #underWay = new Map<string, Promise<void>>();

  constructor(config: ConfigClient) {
    this.#config = config;
  }

  /** A node must not get a later version before that is done. Null if there is nothing to wait for. */
  log(rejected: RejectedVersions[]): Promise<unknown> | null {
    const untold = rejected.filter((each) => !this.#underWay.has(keyOf(each)));
    if (untold.length > 0) this.#tell(untold);
    const followed = rejected.filter(({ to, latest }) => to < latest.version);
    return followed.length > 0
      ? Promise.all(followed.map((each) => this.#underWay.get(keyOf(each))))
      : null;
  }

  #tell(rejected: RejectedVersions[]): void {
    const keys = rejected.map(keyOf);
    const telling = this.#config.ask('rejections', rejected);
    for (const key of keys) this.#underWay.set(key, telling);
    // After a failure, the node's next poll brings them up again.
    const forget = (): void => {
      for (const key of keys) this.#underWay.delete(key);
    };
    telling.then(forget, forget);
  }
}
