import { existsSync, rmSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isBundle, type ZoneBody } from '@tidemark/contracts';
import * as z from 'zod';
import type { Chunks } from '../system/chunks.ts';
import { forEachConcurrently } from '../system/concurrency.ts';
import {
  parseJson,
  prepareFolder,
  readIfPresent,
  sha256,
  syncFolder,
  writeAtomically,
} from '../system/files.ts';
import { stateFileName } from '../zone-names.ts';
import { FileContents } from './file-contents.ts';
import { toJson, ZoneRecord } from './zone-record.ts';

const FORMAT = 1;
const FORCED_RESUME_FILE = 'resume-forced';

/** `lacked` names the zones that it was already behind on when the drain began. */
const Drain = z.object({ lacked: z.array(z.string()) });
export type Drain = z.output<typeof Drain>;

const Head = z.object({
  format: z.literal(FORMAT),
  /** Null marks the state dirty: the zone files may not add up to any one configuration. */
  cursor: z.string().nullable(),
  /** Of all zone files together, so that one that is lost, stale or edited is noticed. */
  checksum: z.string(),
  poll_interval_ms: z.number().positive(),
  revoked_token_hash: z.string().nullable(),
  /** From a drain until it has caught up afterwards. */
  drain: Drain.nullable().default(null),
});
type Head = z.output<typeof Head>;

const NEW_HEAD: Head = {
  format: FORMAT,
  cursor: null,
  checksum: 'never committed',
  poll_interval_ms: 30_000,
  revoked_token_hash: null,
  drain: null,
};

export interface StoredState {
  /** Null when the state is new, dirty or damaged. */
  cursor: string | null;
  zones: ZoneRecord[];
  /** Every zone that the edge ever confirmed, and still has, is among `zones`. */
  complete: boolean;
}

/** From outside the agent: lets its health check pass after this drain, whatever it refuses. */
export function forceResume(folder: string): Promise<void> {
  return writeFile(join(folder, FORCED_RESUME_FILE), '');
}

/** The state on disk: a small head file and a file per zone, so a change rewrites only its zone. */
export class StateStore {
  readonly #folder: string;
  readonly #contents: FileContents;
  readonly #digests = new Map<string, bigint>();
  #checksum = 0n;
  #head = NEW_HEAD;
  #lastWrite: Promise<void> = Promise.resolve();
  #latestPollIntervalMs: number | undefined;
  #latestDrain: Drain | null | undefined;

  constructor(folder: string) {
    this.#folder = folder;
    this.#contents = new FileContents(join(folder, 'contents'));
  }

  get pollIntervalMs(): number {
    return this.#latestPollIntervalMs ?? this.#head.poll_interval_ms;
  }

  get drain(): Drain | null {
    return this.#latestDrain === undefined ? this.#head.drain : this.#latestDrain;
  }

  get isResumeForced(): boolean {
    return existsSync(join(this.#folder, FORCED_RESUME_FILE));
  }

  async load(shareZone = (zone: ZoneBody): ZoneBody => zone): Promise<StoredState> {
    await prepareFolder(this.#folder);
    this.#head = parseJson(Head, await readIfPresent(this.#headPath)) ?? NEW_HEAD;
    const zones: ZoneRecord[] = [];
    await forEachConcurrently(await prepareFolder(this.#zonesPath), async (file) => {
      const text = await readIfPresent(join(this.#zonesPath, file));
      const stored = parseJson(ZoneRecord, text);
      const isWhole = stored && (!isBundle(stored.name) || (await this.#contents.fill(stored)));
      if (!isWhole || fileOf(stored.name) !== file) return rm(join(this.#zonesPath, file));
      this.#updateChecksum(stored.name, digestOf(text ?? ''));
      zones.push({ ...stored, desired: stored.desired && shareZone(stored.desired) });
    });
    const complete = this.#head.checksum === this.#checksum.toString(16);
    return { cursor: complete ? this.#head.cursor : null, zones, complete };
  }

  /** For a folder that was emptied. The next commit must have every zone. */
  async startAfresh(): Promise<void> {
    await prepareFolder(this.#zonesPath);
    this.#contents.startAfresh();
    this.#digests.clear();
    this.#checksum = 0n;
    await this.#updateHead({ cursor: null, checksum: NEW_HEAD.checksum });
  }

  /** Must finish before a zone file, ours or a server's, is touched. */
  markDirty(): Promise<void> {
    return this.#updateHead({ cursor: null });
  }

  async commit(cursor: string | null, changed: Map<string, ZoneRecord | null>): Promise<void> {
    if (changed.size > 0) {
      await this.markDirty();
      await forEachConcurrently(changed, ([name, record]) => this.#saveZone(name, record));
      await syncFolder(this.#zonesPath);
    }
    await this.#updateHead({ cursor, checksum: this.#checksum.toString(16) });
    if ([...changed.keys()].some(isBundle)) await this.#contents.deleteUnused();
  }

  /** Takes effect at once; the promise is only for the write. */
  rememberPollInterval(intervalMs: number): Promise<void> {
    this.#latestPollIntervalMs = intervalMs;
    return this.#updateHead({ poll_interval_ms: intervalMs });
  }

  async rememberDrain(drain: Drain | null): Promise<void> {
    this.#latestDrain = drain;
    rmSync(join(this.#folder, FORCED_RESUME_FILE), { force: true });
    return this.#updateHead({ drain });
  }

  /** Recorded per token, so that the machine can come back as a new node with the same folders. */
  rememberRevoked(token: string): Promise<void> {
    return this.#updateHead({ revoked_token_hash: sha256(token) });
  }

  isRevoked(token: string): boolean {
    return this.#head.revoked_token_hash === sha256(token);
  }

  /** Settles once the writes that nobody awaits are done. */
  flush(): Promise<void> {
    return this.#lastWrite;
  }

  get #headPath(): string {
    return join(this.#folder, 'state.json');
  }

  get #zonesPath(): string {
    return join(this.#folder, 'zones');
  }

  async #saveZone(name: string, record: ZoneRecord | null): Promise<void> {
    const path = join(this.#zonesPath, fileOf(name));
    if (record === null) {
      await rm(path, { force: true });
      this.#contents.forget(name);
      return this.#updateChecksum(name, null);
    }
    const text = isBundle(name) ? await this.#contents.save(record) : toJson(record);
    const digest = digestOf(text);
    if (this.#digests.get(name) === digest) return;
    await writeAtomically(path, text, { mode: 0o600 });
    this.#updateChecksum(name, digest);
  }

  #updateChecksum(name: string, digest: bigint | null): void {
    this.#checksum ^= (this.#digests.get(name) ?? 0n) ^ (digest ?? 0n);
    if (digest === null) this.#digests.delete(name);
    else this.#digests.set(name, digest);
  }

  /** The poll loop and the reconciler both write the head, so writes take turns. */
  #updateHead(change: Partial<Head>): Promise<void> {
    const write = this.#lastWrite.then(async () => {
      const head = { ...this.#head, ...change };
      const text = JSON.stringify(head);
      if (text === JSON.stringify(this.#head)) return;
      await writeAtomically(this.#headPath, text, { mode: 0o600 });
      this.#head = head;
      await syncFolder(this.#folder);
    });
    this.#lastWrite = write.catch(() => {});
    return write;
  }
}

function fileOf(name: string): string {
  return stateFileName(name, '.json');
}

function digestOf(text: string | Chunks): bigint {
  return BigInt(`0x${sha256(text)}`);
}
