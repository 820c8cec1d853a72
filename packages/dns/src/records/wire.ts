import { DnsError } from '../error.ts';
import { joinLabels, LABEL_BYTES, spellLabel } from '../names/labels.ts';
import { unescapeBytes } from '../text/escapes.ts';

export function concatBytes(pieces: ArrayLike<number>[]): Uint8Array {
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const piece of pieces) {
    bytes.set(piece, offset);
    offset += piece.length;
  }
  return bytes;
}

export function integerBytes(value: number, bits: 8 | 16 | 32 | 48): number[] {
  const bytes: number[] = [];
  for (let shift = bits - 8; shift >= 0; shift -= 8)
    bytes.push(Math.floor(value / 2 ** shift) % 256);
  return bytes;
}

/** A canonical label, after its length. */
export function labelBytes(label: string): number[] {
  const bytes = label.includes('\\')
    ? unescapeBytes(label)
    : Array.from(label, (letter) => letter.charCodeAt(0));
  return [bytes.length, ...bytes];
}

/** A canonical full name, uncompressed. */
export function nameBytes(fullName: string): number[] {
  return fullName === '' ? [0] : [...fullName.split('.').flatMap(labelBytes), 0];
}

/** Reads record data as a DNS message holds it, which is what the generic form spells out. */
export class Wire {
  readonly #bytes: Uint8Array;
  #position = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get position(): number {
    return this.#position;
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

  integer(bits: 8 | 16 | 32 | 48): number {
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
