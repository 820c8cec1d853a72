import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { parseFileValue, type RecordSet, type ZoneBody } from '@tidemark/contracts';
import { forEachConcurrently } from '../system/concurrency.ts';
import { prepareFolder, sha256, syncFolder, writeAtomically } from '../system/files.ts';
import type { ZoneRecord } from './zone-record.ts';

function filesIn(record: ZoneRecord): RecordSet[] {
  const served = [record, ...Object.values(record.servers ?? {})].map(({ good }) => good);
  const bodies = [record.desired, ...served].filter((body) => body !== 'desired');
  return bodies.flatMap((body: ZoneBody | null) => body?.records ?? []);
}

function hashOf({ content }: RecordSet): string {
  return parseFileValue(content).sha256;
}

/** The contents of bundles' files, each saved once under its hash, so that a change saves only what is new. */
export class FileContents {
  readonly #folder: string;
  readonly #hashesByBundle = new Map<string, Set<string>>();
  /** Null until the folder has been read. */
  #onDisk: Promise<Set<string>> | null = null;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Gives each file its content back. False if one is lost or damaged. */
  async fill(record: ZoneRecord): Promise<boolean> {
    const files = filesIn(record);
    for (const file of files) {
      const path = join(this.#folder, hashOf(file).replace(/\W/g, ''));
      const bytes = await readFile(path).catch(() => null);
      if (bytes && sha256(bytes) === hashOf(file)) file.data = bytes.toString('base64');
      else if (bytes) await rm(path);
    }
    this.#hashesByBundle.set(record.name, new Set(files.map(hashOf)));
    return files.every(({ data }) => data !== undefined);
  }

  /** Returns the record as JSON, without the contents. */
  async save(record: ZoneRecord): Promise<string> {
    const onDisk = await this.#list();
    const files = new Map(filesIn(record).map((file) => [hashOf(file), file]));
    const missing = [...files].filter(([hash]) => !onDisk.has(hash));
    await forEachConcurrently(missing, async ([hash, { data = '' }]) => {
      const bytes = Buffer.from(data, 'base64');
      await writeAtomically(join(this.#folder, sha256(bytes)), bytes, { mode: 0o600 });
      onDisk.add(hash);
    });
    if (missing.length > 0) await syncFolder(this.#folder);
    this.#hashesByBundle.set(record.name, new Set(files.keys()));
    return JSON.stringify(record, (key, value) => (key === 'data' ? undefined : value));
  }

  forget(bundle: string): void {
    this.#hashesByBundle.delete(bundle);
  }

  /** For a folder that was emptied. */
  startAfresh(): void {
    this.#onDisk = null;
  }

  async deleteUnused(): Promise<void> {
    const onDisk = await this.#list();
    const used = [...this.#hashesByBundle.values()];
    for (const hash of onDisk) {
      if (used.some((hashes) => hashes.has(hash))) continue;
      await rm(join(this.#folder, hash), { force: true });
      onDisk.delete(hash);
    }
  }

  /** Bundles are saved side by side, and a second reading would clear away the first one's writes. */
  #list(): Promise<Set<string>> {
    this.#onDisk ??= prepareFolder(this.#folder, 0o700).then(
      (files) => new Set(files),
      (error) => {
        this.#onDisk = null;
        throw error;
      },
    );
    return this.#onDisk;
  }
}
