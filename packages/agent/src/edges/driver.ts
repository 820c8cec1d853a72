import type {
  Check,
  CheckResult,
  Keys,
  KeysRequest,
  TrafficReport,
  WafReport,
  ZoneBody,
} from '@tidemark/contracts';

/** What to serve under each zone name; null means nothing. */
export type Batch = ReadonlyMap<string, ZoneBody | null>;

/** The reason for each refused zone, by name. */
export type Refusals = Map<string, string>;

const PUT_OFF = 'not applied yet';

/** The reason for a zone that is not refused, but waits for something. It is tried again very soon. */
export function putOff(why: string): string {
  return `${PUT_OFF}: ${why}`;
}

export function isPutOffReason(reason: string | undefined): boolean {
  return reason?.startsWith(`${PUT_OFF}: `) ?? false;
}

export const NOT_YET = putOff('the node is still asking about its origin');

export type ApplyOutcome =
  /** Every zone of the batch that is not refused has been seen to be served. */
  | {
      kind: 'applied';
      refused: Refusals;
      /** With `appliesInBackground`: the refused ones that it still serves as it last confirmed them. */
      unchanged?: ReadonlySet<string>;
    }
  /** `serving` is true only on evidence that the server answers with this batch all the same. */
  | { kind: 'failed'; reason: string; serving: boolean };

/** A difference between what was applied and what is there now: in some zones, or in all. */
export type Drift = { reason: string; zones: string[] | 'all' };

/** Restores the named zones from a backup. The next `apply` makes the server load them. */
export type Restore = (names: ReadonlySet<string>) => Promise<void>;

/** Asks the control plane for private keys. Throws when it cannot be asked. */
export type FetchKeys = (request: KeysRequest, signal: AbortSignal) => Promise<Keys>;

export type CheckAnswer = Pick<CheckResult, 'status' | 'error'>;

/**
 * One kind of server. Calls never overlap, and one that throws counts as a failure of the edge.
 * The optional methods are the exception: they only read, and may be called at any time.
 */
export interface EdgeDriver {
  /** The server stops when the agent does. */
  readonly supervised: boolean;
  /**
   * The server takes zones in its own time. So a zone that it has not taken stays on offer, and
   * nothing is offered before all the desired zones are known.
   */
  readonly appliesInBackground?: true;
  /** What the operator must mend, although the server goes on taking changes. */
  readonly error?: string | null;
  /** Drops cached state, so that the next `apply` repairs the server. Returns the zones on disk. */
  rescan(signal: AbortSignal): Promise<string[]>;
  /**
   * Finds the zones that it would refuse, without changing what is served. It waits for something
   * that a zone's owner controls only until `hurry` aborts.
   */
  check(zones: ZoneBody[], signal: AbortSignal, hurry: AbortSignal): Promise<Refusals>;
  /** Copies what it holds for these zones, and returns a function that restores the copies. */
  backUp(names: string[]): Promise<Restore>;
  /** Idempotent. It undoes nothing on failure: the caller applies the last good zones again. */
  apply(batch: Batch, signal: AbortSignal): Promise<ApplyOutcome>;
  /** Checks the server and a limited sample of the zones, a different sample each time. */
  detectDrift(signal: AbortSignal): Promise<Drift | null>;
  stop(): Promise<void>;
  /** Like `stop`, but leaves the server running for the next agent. */
  detach(): void | Promise<void>;
  /** Makes a rollout's check on the zone as it is being served. Null if this server cannot. */
  request?(zone: ZoneBody, check: Check, signal: AbortSignal): Promise<CheckAnswer | null>;
  /** The requests for zones in a rollout since the last call. */
  takeTraffic?(): TrafficReport['rollouts'];
  /** The WAF's matches since the last call. */
  takeWafEvents?(): WafReport['events'];
}

/** Told the SOA serial with which a zone's file was written. */
export type OnSerial = (zone: ZoneBody, serial: number | null) => void;
