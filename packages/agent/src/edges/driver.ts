import type { ZoneBody } from '@tidemark/contracts';

/** What to serve under each zone name; null means nothing. */
export type Batch = ReadonlyMap<string, ZoneBody | null>;

/** The reason for each refused zone, by name. */
export type Refusals = Map<string, string>;

export type ApplyOutcome =
  /** Every zone of the batch that is not refused has been seen to be served. */
  | { kind: 'applied'; refused: Refusals }
  /** `serving` is true only on evidence that the server answers with this batch all the same. */
  | { kind: 'failed'; reason: string; serving: boolean };

/** What an audit found wrong: with some zones, or with the whole server. */
export type Drift = { reason: string; zones: string[] | 'all' };

/** Puts the named zones back as they were preserved, for the next `apply` to load. */
export type PutBack = (names: ReadonlySet<string>) => Promise<void>;

/** One kind of server. Calls never overlap, and one that throws counts as a failure of the edge. */
export interface EdgeDriver {
  /** The server stops when the agent does. */
  readonly supervised: boolean;
  /** Forgets what it assumed, so that the next `apply` repairs. Names the zones found on disk. */
  survey(signal: AbortSignal): Promise<string[]>;
  /** Finds the zones that it would refuse, without changing what is served. */
  check(zones: ZoneBody[], signal: AbortSignal): Promise<Refusals>;
  /** Copies whatever it holds for these zones. */
  preserve(names: string[]): Promise<PutBack>;
  /** Idempotent. It undoes nothing on failure: the caller applies the last good zones again. */
  apply(batch: Batch, signal: AbortSignal): Promise<ApplyOutcome>;
  /** Looks at the server and a bounded share of the zones, another share each time. */
  audit(signal: AbortSignal): Promise<Drift | null>;
  stop(): Promise<void>;
}
