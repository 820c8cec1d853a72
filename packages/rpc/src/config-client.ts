import type { Overwrite } from '@tidemark/contracts';
import type {
  LogEntry,
  LogSnapshot,
  Position,
  RejectedVersions,
  RolloutAction,
  RolloutProgress,
  ZoneEntry,
  ZoneVersion,
} from '@tidemark/core';
import type { LastUses, NatsLink } from '@tidemark/runtime';
import { Requester } from './requester.ts';
import type { Timeouts } from './requests.ts';

export interface BodyRequest
  extends Pick<ZoneVersion, 'version' | 'mark' | 'rollout' | 'isSigned'> {
  zoneId: string;
  serial?: number;
  base?: BodyRequest;
}

export interface ChangeRequest {
  /** The zone's latest version as the asker knows it. The answer is about that history. */
  latest: BodyRequest;
  version: number;
}

export interface RolloutStepRequest {
  rolloutId: string;
  zoneId: string;
  /** Of the rollout's entry that was judged. If it has had another since, nothing is done. */
  mark: string;
  action: RolloutAction | null;
  progress: Partial<RolloutProgress>;
}

export interface ConfigQuestions {
  head(position: Position): HeadAnswer;
  snapshot(request: null): LogSnapshot;
  /** A line of JSON for each zone; an empty one for a version that config does not have. */
  bodies(wanted: BodyRequest[]): Buffer;
  /** Likewise, with an empty line for a zone that must be sent whole. */
  deltas(wanted: BodyRequest[]): Buffer;
  /** For a version that has left the window. Null when it is no longer kept. */
  'change-id'(request: ChangeRequest): string | null;
  overwrite(request: ChangeRequest & { orgId: string }): Overwrite;
  /** Answered once they are in the log. */
  rejections(rejected: RejectedVersions[]): void;
  /** Its last entry, which an index drops once it leaves the window. */
  'deleted-zone'(zoneId: string): ZoneEntry | null;
  'is-deleted-node'(tokenHash: string): boolean;
  'rollout-step'(request: RolloutStepRequest): void;
  'token-uses'(uses: LastUses): void;
  declaration(declaration: NodeDeclaration): void;
  /** Answered once they are in the log. */
  subscriptions(request: { nodeId: string; wanted: string[] }): void;
}

export interface NodeDeclaration {
  nodeId: string;
  servesWeb: boolean;
  /** It answers DNS queries, and cannot serve a signed zone. */
  lacksDnssec?: boolean;
  nameservers: string[] | null;
}

export interface HeadAnswer {
  head: Position;
  /** The next entries; null when the asker's position has expired or is not in this history. */
  entries: LogEntry[] | null;
}

const QUICK: Timeouts = { askAgainMs: 400, giveUpMs: 4000 };
const BULKY: Timeouts = { askAgainMs: 2000, giveUpMs: 16_000 };

/** The other services' only way to Postgres. */
export class ConfigClient extends Requester<ConfigQuestions> {
  constructor(nats: NatsLink) {
    super(nats, 'config', {
      head: QUICK,
      'change-id': QUICK,
      'deleted-zone': QUICK,
      'is-deleted-node': QUICK,
      bodies: BULKY,
      deltas: BULKY,
      rejections: BULKY,
      subscriptions: BULKY,
      snapshot: { askAgainMs: 8000, giveUpMs: 64_000 },
    });
  }
}
