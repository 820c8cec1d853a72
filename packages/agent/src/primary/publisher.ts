import { randomUUID } from 'node:crypto';
import type { Authority, RecordSet, ZoneBody } from '@tidemark/contracts';
import { isLaterSerial, type ResourceRecord } from '@tidemark/dns';
import { nowSeconds } from '@tidemark/dns-transport';
import * as z from 'zod';
import type { Batch } from '../edges/driver.ts';
import { isSignedBody } from '../edges/zone-text.ts';
import { digestOf } from '../poll/deltas.ts';
import { parseJson, readIfPresent, sha256, writeAtomically } from '../system/files.ts';
import { type Content, PublishedZone, type SavedState } from './published-zone.ts';

// A catalog zone, RFC 9432.
const CATALOG_AUTHORITY = { nameservers: ['invalid'] };
const CATALOG_VERSION: RecordSet = { name: 'version', type: 'TXT', ttl: 0, content: ['2'] };

const SavedSerials = z.array(
  z.tuple([
    z.string(),
    z.object({
      serial: z.int(),
      digest: z.string(),
      isTransferred: z.boolean(),
      fetchedSerial: z.int().nullable(),
    }),
  ]),
);

/** Its label depends on the name alone, since a secondary purges a zone whose label changes. */
function memberOf(zoneName: string): RecordSet {
  return {
    name: `${sha256(zoneName).slice(0, 32)}.zones`,
    type: 'PTR',
    ttl: 0,
    content: [`${zoneName}.`],
  };
}

function contentOf(zone: ZoneBody, own: Authority): Content {
  const { records, authority: given } = zone;
  const authority = given ?? own;
  // The records' own digest leaves out how TXT values are split.
  const splits = records.filter(({ strings }) => strings);
  return {
    records,
    authority,
    isSigned: isSignedBody(zone),
    digest: sha256(JSON.stringify([digestOf(records), splits, authority])),
  };
}

/** The zones that one secondary can fetch, and the catalog that lists them. */
export class Publisher {
  readonly zones = new Map<string, PublishedZone>();
  /** Null until the node knows all its zones: a catalog without one would have the secondary drop it. */
  catalog: PublishedZone | null = null;
  readonly catalogName: string;
  readonly #authority: Authority;
  readonly #path: string;
  readonly #members = new Map<string, RecordSet>();
  /** From before a restart, until the zone is published again or known to be gone. */
  #saved = new Map<string, SavedState>();
  #fetchesFromItsAddress = false;

  constructor(catalogName: string, { nameservers, hostmaster }: Authority, path: string) {
    this.catalogName = catalogName;
    this.#authority = { nameservers, hostmaster };
    this.#path = path;
  }

  /** Those that the secondary may have from before a restart. */
  get savedNames(): string[] {
    return [...this.#saved.keys()].filter((name) => name !== this.catalogName);
  }

  find(name: string): PublishedZone | null {
    return name === this.catalogName ? this.catalog : (this.zones.get(name) ?? null);
  }

  /** Behind NAT a secondary fetches from another address, but so may someone else who has its key. */
  transfer(
    zone: PublishedZone,
    fromSerial: number | null,
    isFromItsAddress: boolean,
  ): Generator<ResourceRecord> {
    this.#fetchesFromItsAddress ||= isFromItsAddress;
    const mayBeItsOwn = zone === this.catalog ? !this.#fetchesFromItsAddress : zone.isSeenBehind;
    return zone.transfer(fromSerial, isFromItsAddress || mayBeItsOwn);
  }

  /** The first batch must be every zone. Returns the names that have changed, the catalog's among them. */
  publish(batch: Batch): string[] {
    const changed: string[] = [];
    let hasOtherMembers = this.catalog === null;
    for (const [name, zone] of batch) {
      const wasMember = this.zones.has(name);
      if (zone ? this.#put(zone) : this.#remove(name)) changed.push(name);
      hasOtherMembers ||= wasMember !== (zone !== null);
    }
    if (!hasOtherMembers) return changed;
    this.renewCatalog();
    return [...changed, this.catalogName];
  }

  /** Gives it a new serial, which is never behind the clock. */
  renewCatalog(): void {
    const records = [CATALOG_VERSION, ...this.#members.values()];
    const content = { records, authority: CATALOG_AUTHORITY, digest: randomUUID() };
    if (this.catalog) this.catalog.update(content, nowSeconds());
    else
      this.catalog = new PublishedZone(
        this.catalogName,
        content,
        nowSeconds(),
        this.#saved.get(this.catalogName),
      );
  }

  /** True if it follows the catalog, and has yet to fetch the one with this serial or a later one. */
  isCatalogAwaited(serial: number): boolean {
    const fetched = this.catalog?.state.fetchedSerial ?? null;
    return fetched !== null && isLaterSerial(serial, fetched);
  }

  /** Once the secondary has been seen without it. */
  forget(name: string): void {
    if (name !== this.catalogName) this.#saved.delete(name);
  }

  async load(): Promise<void> {
    this.#saved = new Map(parseJson(SavedSerials, await readIfPresent(this.#path)) ?? []);
  }

  /** If this is lost or stale, a zone only gets a higher serial and is fetched again. */
  async save(): Promise<void> {
    const states = new Map(this.#saved);
    for (const zone of [...this.zones.values(), ...(this.catalog ? [this.catalog] : [])])
      states.set(zone.name, zone.state);
    await writeAtomically(this.#path, JSON.stringify([...states]), { mode: 0o600 });
  }

  #put(zone: ZoneBody): boolean {
    const { name, serial = nowSeconds() } = zone;
    const content = contentOf(zone, this.#authority);
    const published = this.zones.get(name);
    if (published) return published.update(content, serial);
    const added = new PublishedZone(name, content, serial, this.#saved.get(name));
    this.zones.set(name, added);
    this.#members.set(name, memberOf(name));
    this.#saved.delete(name);
    return !added.state.isTransferred;
  }

  #remove(name: string): boolean {
    const published = this.zones.get(name);
    if (published) this.#saved.set(name, published.state);
    this.#members.delete(name);
    return this.zones.delete(name);
  }
}
