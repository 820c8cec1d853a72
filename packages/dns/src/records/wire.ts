import { DnsError } from '../error.ts';
import { joinLabels, LABEL_BYTES, spellLabel } from '../names/labels.ts';

/** Reads record data as a DNS message holds it, which is what the generic form spells out. */
export class Wire {
  readonly #bytes: Uint8Array;
  #position = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get done(): boolean {
    return this.#position === this.#bytes.length;
  }

  take(count: number): Uint8Array {
    const bytes = this.#bytes.subarray(this.#position, this.#position + count);
    if (bytes.length < count) throw new DnsError('the data is too short for its type');
    this.#position += count;
    return bytes;
  }

  rest(): Uint8Array {
    return this.take(this.#bytes.length - this.#position);
  }

  integer(bits: 8 | 16 | 32): number {
    return this.take(bits / 8).reduce((sum, byte) => sum * 256 + byte, 0);
  }

  string(): Uint8Array {
    return this.take(this.integer(8));
  }

  name(): string {
    const labels: string[] = [];
    for (let length = this.integer(8); length > 0; length = this.integer(8)) {
      if (length > LABEL_BYTES) throw new DnsError('the data holds a compressed or malformed name');
      labels.push(spellLabel(this.take(length)));
    }
    return `${joinLabels(labels)}.`;
  }

  /** Applies `readItem` until the data ends. */
  list<Item>(readItem: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.done) items.push(readItem());
    return items;
  }

  end(): void {
    if (!this.done) throw new DnsError('the data is too long for its type');
  }
}
