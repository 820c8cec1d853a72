import type {
  ChangeResult,
  RecordEdit,
  RecordSet,
  RecordSetInput,
  Rollout,
  StartRollout,
  ZoneDiff,
} from '@tidemark/contracts';
import type { ReplacedTtl } from '@tidemark/core';
import type { ParseOptions, RecordKey } from '@tidemark/dns';
import type { Actor } from '../log/actor.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import type { Draft } from './drafts.ts';
import type { GivenFile } from './file-drafts.ts';
import type { ZoneRow } from './zone-store.ts';

// What a protocol or a feature asks of `changeZone`, in changes/change-zone.ts.

/** It gets the zone once that is locked. */
export type Drafter = (zone: ZoneRow, transaction: LogTransaction) => Promise<Draft>;

/** Records are as their sender wrote them. `force` lets many be deleted, or pools be left. */
export type Intent = { reason?: string; force?: boolean } & (
  | ({ kind: 'create'; isBundle?: boolean; records?: RecordSetInput[]; files?: GivenFile[] } & Pick<
      Draft,
      'settings' | 'pools' | 'serialAbove'
    >)
  | ({
      kind: 'edit';
      changes?: RecordEdit[];
      records?: RecordSetInput[];
      ignore?: string[];
      files?: GivenFile[];
      replace_files?: boolean;
    } & Pick<Draft, 'settings' | 'pools' | 'add_pools' | 'remove_pools' | 'serialAbove' | 'now'>)
  | { kind: 'edit one'; edit: RecordEdit }
  | ({ kind: 'import'; file: Uint8Array } & ParseOptions)
  | { kind: 'rollback'; version: number; diffOffset?: number }
  | { kind: 'delete' }
  | { kind: 'restore'; pools?: string[] }
  /** For what only a feature can work out, such as a certificate. */
  | { kind: 'draft'; draft: Drafter }
);

export interface RecordSetCondition extends RecordKey {
  is: 'absent' | 'present' | (Pick<RecordSet, 'content'> & { ttl?: number });
}

export interface Preconditions {
  /** The zone must be at one of these: a version number, a change id, or `*` for any. */
  versions?: string[];
  recordSets?: RecordSetCondition[];
}

/** A repeat has the same key, and must have the same summary and content. */
export interface Idempotency {
  key: string;
  summary: string;
  content?: Uint8Array;
}

export interface ZoneChange {
  actor: Actor;
  /** Each by name or id. The control plane's own work names no organisation, and the zone by its id. */
  zone: { org?: string; zone: string };
  intent: Intent;
  preconditions?: Preconditions;
  idempotency?: Idempotency;
  dryRun?: boolean;
  /** It is none of the owner's edits, so neither a policy nor an active rollout has a say in it. */
  bypassesRollouts?: true;
  /** For a change that must commit together with other work. Default: a transaction of its own. */
  within?: LogTransaction;
}

export interface ChangeZone {
  /** Tries the change on waves of nodes, in place of making it a version. */
  (change: ZoneChange, rollout: StartRollout): Promise<Rollout>;
  (change: ZoneChange): Promise<ChangeResult>;
}

/** What a draft would make of a zone. */
export interface Review {
  zone: ZoneRow;
  draft: Draft;
  author: string;
  dryRun: boolean;
  next: ZoneRow;
  diff: ZoneDiff;
  changed: boolean;
  notices: string[];
  replacedTtls: ReplacedTtl[];
  /** Of the records before the change. */
  digest: string;
  /** About how much it adds to the organisation's history. */
  historyBytes: number;
  /** It runs once the zone is signed and before it is logged, so that no signing holds the head of the log. */
  changeParent?: () => Promise<void>;
}

/** The part of a review that depends on the kind of zone. */
export interface ContentReview extends Pick<Review, 'notices' | 'replacedTtls'> {
  diff: Omit<ZoneDiff, 'pools'>;
}
