import type { Authority, RecordSet } from '@tidemark/contracts';
import { apexRecords, isLaterSerial, type ResourceRecord, recordsOf } from '@tidemark/dns';

/** A secondary that is further behind gets the whole zone. */
const BASES_KEPT = 3;
/** Of fetched serials, for one content. A secondary that changes the serial itself, as a signer may, would always be ahead. */
const MOST_RAISES = 3;

export interface Content {
  records: RecordSet[];
  authority: Authority;
  /** Its signature covers the serial, so only the control plane can raise that. */
  isSigned?: boolean;
  /** The same only for the same records and authority. */
  digest: string;
}

interface SerialState {
  serial: number;
  digest: string;
  /** Until the secondary has fetched this serial from us, its having the number proves nothing. */
  isTransferred: boolean;
}

/** What outlasts a restart. */
export interface SavedState extends SerialState {
  /** The last that the secondary has fetched. */
  fetchedSerial: number | null;
}

type Snapshot = Content & SerialState;

/** Some servers take the serial 0 for none. */
function serialAfter(serial: number): number {
  return (serial + 1) % 2 ** 32 || 1;
}

function snapshotAfter(
  previous: SerialState | undefined,
  content: Content,
  wanted: number,
): Snapshot {
  if (!previous || isLaterSerial(wanted, previous.serial))
    return { ...content, serial: wanted, isTransferred: false };
  const { serial, isTransferred, digest } = previous;
  if (digest === content.digest) return { ...content, serial, isTransferred };
  return {
    ...content,
    serial: content.isSigned ? wanted : serialAfter(serial),
    isTransferred: false,
  };
}

function identityOf({ name, type, ttl, data }: ResourceRecord): string {
  return `${name} ${type} ${ttl} ${Buffer.from(data).toString('base64')}`;
}

function without<Item>(items: Item[], others: Item[], keyOf: (item: Item) => unknown): Item[] {
  const keys = new Set(others.map(keyOf));
  return items.filter((item) => !keys.has(keyOf(item)));
}

/** A zone as one secondary can fetch it. No serial ever stands for two contents. */
export class PublishedZone {
  readonly name: string;
  #current: Snapshot;
  /** Earlier ones that the secondary has fetched, for IXFR. */
  #bases: Snapshot[] = [];
  #raises = 0;
  #fetchedSerial: number | null;
  /** Its last answer. Undefined until it has been asked. */
  #servedSerial: number | null | undefined;

  constructor(name: string, content: Content, wantedSerial: number, beforeRestart?: SavedState) {
    this.name = name;
    this.#current = snapshotAfter(beforeRestart, content, wantedSerial);
    this.#fetchedSerial = beforeRestart?.fetchedSerial ?? null;
  }

  get state(): SavedState {
    const { serial, digest, isTransferred } = this.#current;
    return { serial, digest, isTransferred, fetchedSerial: this.#fetchedSerial };
  }

  /** It has been seen without the current serial, so it cannot have that from a former primary. */
  get isSeenBehind(): boolean {
    return this.#servedSerial !== undefined && this.#servedSerial !== this.#current.serial;
  }

  get isSigned(): boolean {
    return this.#current.isSigned ?? false;
  }

  get soa(): ResourceRecord[] {
    return this.#apexOf(this.#current).slice(0, 1);
  }

  /** True if there is something new to fetch. */
  update(content: Content, wantedSerial: number): boolean {
    const previous = this.#current;
    this.#current = snapshotAfter(previous, content, wantedSerial);
    const isNew = content.digest !== previous.digest;
    if (isNew && !content.isSigned) this.#raises = 0;
    if (!isLaterSerial(this.#current.serial, previous.serial)) {
      if (isNew) this.#bases = [];
      return isNew;
    }
    const served = this.#servedSerial;
    if (
      typeof served === 'number' &&
      !content.isSigned &&
      !isLaterSerial(this.#current.serial, served)
    )
      this.#current.serial = serialAfter(served);
    if (previous.isTransferred) this.#bases = [...this.#bases, previous].slice(-BASES_KEPT);
    return true;
  }

  /** For a secondary that has this serial from somewhere else, with whatever content. Returns the serial that it needs, or null once it gives up. */
  raiseAbove(served: number): number | null {
    if (this.#current.isTransferred) this.#raises += 1;
    if (this.#raises > MOST_RAISES) return null;
    this.#bases = [];
    const serial = this.#current.isSigned ? this.#current.serial : serialAfter(served);
    this.#current = { ...this.#current, serial, isTransferred: false };
    return serialAfter(served);
  }

  /** True once the secondary is known to have the current content, if it answers with this serial. */
  confirm(servedSerial: number | null): boolean {
    const { serial, isTransferred } = this.#current;
    this.#servedSerial = servedSerial;
    if (servedSerial !== serial || !isTransferred) return false;
    this.#bases = [];
    this.#raises = 0;
    return true;
  }

  /** An IXFR if the secondary's serial is one that it fetched from us, and otherwise an AXFR. */
  *transfer(fromSerial: number | null, counts: boolean): Generator<ResourceRecord> {
    const current = this.#current;
    const base = this.#bases.find(({ serial }) => serial === fromSerial);
    const apex = this.#apexOf(current);
    const soa = apex.slice(0, 1);
    if (base) {
      // Each half begins with its SOA, which always differs.
      const [before, after] = [this.#differing(base, current), this.#differing(current, base)];
      yield* [...soa, ...without(before, after, identityOf), ...without(after, before, identityOf)];
    } else {
      yield* apex;
      for (const set of current.records) yield* recordsOf(set, this.name);
    }
    current.isTransferred ||= counts;
    if (counts) this.#fetchedSerial = current.serial;
    yield* soa;
  }

  #apexOf(snapshot: Snapshot): ResourceRecord[] {
    return apexRecords(snapshot).flatMap((set) => recordsOf(set, this.name));
  }

  /** A set that a delta left alone is the same object, so only the changed ones are encoded. */
  #differing(snapshot: Snapshot, other: Snapshot): ResourceRecord[] {
    const sets = without(snapshot.records, other.records, (set) => set);
    return [...this.#apexOf(snapshot), ...sets.flatMap((set) => recordsOf(set, this.name))];
  }
}
