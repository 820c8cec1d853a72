import type { NodeRole, ZoneBody } from '@tidemark/contracts';
import type { Settings } from '../settings/settings.ts';
import { messageOf } from '../system/errors.ts';
import { isZoneName } from '../zone-names.ts';
import type { ApplyOutcome, Batch, Drift, EdgeDriver, Refusals } from './driver.ts';

export type ServerName = 'dir' | 'nginx' | 'nsd' | 'secondary' | 'bundles';

/** Undefined for JSON files, which any kind of server may read. */
export function roleOfServer(
  name: ServerName,
  { format, dns_only }: Settings,
): NodeRole | undefined {
  if (name === 'nginx') return 'web';
  return name !== 'dir' || format === 'zone' || dns_only ? 'dns' : undefined;
}

/** Whether a zone is for this server. One that is for another counts as served here. */
export type Takes = (name: string) => boolean;

/** One of a node's servers. It keeps unsafe names from the driver, and catches what that throws. */
export class EdgeServer {
  readonly name: ServerName;
  readonly driver: EdgeDriver;
  readonly role: NodeRole | undefined;
  readonly takes: Takes;

  constructor(name: ServerName, driver: EdgeDriver, role?: NodeRole, takes: Takes = () => true) {
    this.role = role;
    this.name = name;
    this.driver = driver;
    this.takes = takes;
  }

  async check(zones: ZoneBody[], signal: AbortSignal, hurry: AbortSignal): Promise<Refusals> {
    const own = zones.filter(({ name }) => this.takes(name));
    const plain = own.filter(({ name }) => this.#isSafe(name));
    const refused = await this.driver.check(plain, signal, hurry);
    for (const { name } of own) {
      if (!this.#isSafe(name)) refused.set(name, 'the name is not a lower-case ASCII domain name');
    }
    return refused;
  }

  async apply(batch: Batch, signal: AbortSignal): Promise<ApplyOutcome> {
    // A driver never sees a name that the check refused, not even to remove it.
    const plain = new Map([...batch].filter(([name]) => this.takes(name) && this.#isSafe(name)));
    const outcome = await this.driver
      .apply(plain, signal)
      .catch(
        (error): ApplyOutcome => ({ kind: 'failed', reason: messageOf(error), serving: false }),
      );
    signal.throwIfAborted();
    return outcome;
  }

  async detectDrift(signal: AbortSignal): Promise<Drift | null> {
    const drift = await this.driver
      .detectDrift(signal)
      .catch((error): Drift => ({ reason: messageOf(error), zones: 'all' }));
    signal.throwIfAborted();
    return drift;
  }

  /** The bundles' driver uses only the names in the node's own settings. */
  #isSafe(name: string): boolean {
    return this.name === 'bundles' || isZoneName(name);
  }
}
