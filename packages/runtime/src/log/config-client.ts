import type { Overwrite } from '@tidemark/contracts';
import {
  fromStored,
  type LogSnapshot,
  type Position,
  type RejectedVersions,
  type RolloutAction,
  type RolloutProgress,
  type StoredEntry,
  type ZoneEntry,
  type ZoneVersion,
} from '@tidemark/core';
import { ProblemError, unavailable } from '../http/problem.ts';
import type { LastUses } from '../http/token-uses.ts';
import type { NatsLink } from '../stores/nats.ts';
import { sendRequest, type Timeouts } from './requests.ts';
import { questionSubject } from './subjects.ts';

export interface BodyRequest extends Pick<ZoneVersion, 'version' | 'mark' | 'rollout'> {
  zoneId: string;
  /** A 0.1.0 gateway gives none. */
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

/** What config can be asked, and with what. */
export interface ConfigQuestions {
  head: Position;
  snapshot: null;
  bodies: BodyRequest[];
  deltas: BodyRequest[];
  'change-id': ChangeRequest;
  overwrite: ChangeRequest;
  rejections: RejectedVersions[];
  'deleted-zone': { zoneId: string };
  'deleted-node': { tokenHash: string };
  'rollout-step': RolloutStepRequest;
  'token-uses': LastUses;
  declaration: NodeDeclaration;
}

export interface NodeDeclaration {
  nodeId: string;
  servesWeb: boolean;
  nameservers: string[] | null;
}

export interface HeadAnswer {
  head: Position;
  /** The next entries; null when the asker's position has expired or is not in this history. */
  entries: StoredEntry[] | null;
}

const QUICK: Timeouts = { askAgainMs: 400, giveUpMs: 4000 };
const BODIES: Timeouts = { askAgainMs: 2000, giveUpMs: 16_000 };
const WRITE: Timeouts = { askAgainMs: 1000, giveUpMs: 4000 };
const SNAPSHOT: Timeouts = { askAgainMs: 8000, giveUpMs: 64_000 };
const NEWLINE = 0x0a;
/** A zone body above this size is passed on as it is, since a copy would double its memory. */
export const WORTH_NOT_COPYING_BYTES = 256 * 1024;

function bodyRequestFor({ id, version, mark, serial, rollout, base }: ZoneVersion): BodyRequest {
  return { zoneId: id, version, mark, serial, rollout, base: base && bodyRequestFor(base) };
}

/** Null for an empty line. */
function splitLines(lines: Buffer, count: number): (Buffer | null)[] {
  if (count === 1 && lines.length > WORTH_NOT_COPYING_BYTES) return [lines.subarray(0, -1)];
  let start = 0;
  return Array.from({ length: count }, () => {
    const end = lines.indexOf(NEWLINE, start);
    // A copy outside Node's buffer pool, so that a cached body keeps nothing else in memory.
    const line = end > start ? Buffer.allocUnsafeSlow(end - start) : null;
    if (line) lines.copy(line, 0, start, end);
    start = end + 1;
    return line;
  });
}

/** The other services' only way to Postgres. Every failure is a 503. */
export class ConfigClient {
  readonly #nats: NatsLink;

  constructor(nats: NatsLink) {
    this.#nats = nats;
  }

  async head(position: Position): Promise<HeadAnswer> {
    return JSON.parse(String(await this.#ask('head', position, QUICK)));
  }

  async snapshot(): Promise<LogSnapshot> {
    const answer = await this.#ask('snapshot', null, SNAPSHOT);
    const { head, floor, window, entries } = JSON.parse(String(answer));
    return { head, compactedRevision: floor, window, entries: entries.map(fromStored) };
  }

  /** Each zone's body as JSON, in order; null for a version that config does not have. */
  async bodies(zones: readonly ZoneVersion[]): Promise<(Buffer | null)[]> {
    return splitLines(await this.#ask('bodies', zones.map(bodyRequestFor), BODIES), zones.length);
  }

  /** Each zone's delta against its base, likewise; null for one that must be sent whole. */
  async deltas(zones: readonly ZoneVersion[]): Promise<(Buffer | null)[]> {
    return splitLines(await this.#ask('deltas', zones.map(bodyRequestFor), BODIES), zones.length);
  }

  /** For a version that has left the window. Null when it is no longer kept. */
  async changeId(
    { id, version: latest, mark }: ZoneEntry,
    version: number,
  ): Promise<string | null> {
    const request = { latest: { zoneId: id, version: latest, mark }, version };
    return JSON.parse(String(await this.#ask('change-id', request, QUICK)));
  }

  async overwrite({ id, version: latest, mark }: ZoneEntry, version: number): Promise<Overwrite> {
    const request = { latest: { zoneId: id, version: latest, mark }, version };
    return JSON.parse(String(await this.#ask('overwrite', request, WRITE)));
  }

  /** Resolves once those that are overwritten are in the log. */
  async noteRejections(rejected: RejectedVersions[]): Promise<void> {
    await this.#ask('rejections', rejected, BODIES);
  }

  /** The last entry of a deleted zone, which an index drops once it leaves the window. */
  async deletedZone(zoneId: string): Promise<ZoneEntry | null> {
    const stored = JSON.parse(String(await this.#ask('deleted-zone', { zoneId }, QUICK)));
    return stored && (fromStored(stored) as ZoneEntry);
  }

  /** The id of the deleted node that had this token. */
  async deletedNode(tokenHash: string): Promise<string | null> {
    return JSON.parse(String(await this.#ask('deleted-node', { tokenHash }, QUICK)));
  }

  async stepRollout(request: RolloutStepRequest): Promise<void> {
    await this.#ask('rollout-step', request, WRITE);
  }

  async saveTokenUses(uses: LastUses): Promise<void> {
    await this.#ask('token-uses', uses, WRITE);
  }

  async saveDeclaration(declaration: NodeDeclaration): Promise<void> {
    await this.#ask('declaration', declaration, WRITE);
  }

  async #ask<Question extends keyof ConfigQuestions>(
    question: Question,
    request: ConfigQuestions[Question],
    timeouts: Timeouts,
  ): Promise<Buffer> {
    const { connection } = this.#nats;
    try {
      const subject = questionSubject('config', question);
      return await sendRequest(connection, subject, JSON.stringify(request), timeouts);
    } catch (error) {
      if (error instanceof ProblemError) throw error;
      throw unavailable('The config service did not answer.', error);
    }
  }
}
