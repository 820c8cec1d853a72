import { Fields } from '../records/fields.ts';
import { readGenericData } from '../records/generic.ts';
import { keyTagOf, spellSignedValue } from '../records/signed.ts';
import { concatBytes, integerBytes } from '../records/wire.ts';
import { fromBase64, toBase64 } from '../text/binary.ts';
import type { Head } from './head.ts';

const KEY_TAG_FIELD = 6;

function tagOf(dnskey: string): string {
  const [flags, protocol, algorithm, key = ''] = dnskey.split(' ');
  const header = [...integerBytes(Number(flags), 16), Number(protocol), Number(algorithm)];
  return String(keyTagOf(concatBytes([header, fromBase64(key, 'key')])));
}

/** Tells whether the zone has the keys that a file is signed with. */
export class FileSigning {
  readonly #ownKeys: string[];
  readonly #signerTags = new Set<string | undefined>();
  #hasOwnKey = false;

  constructor(ownKeys: string[]) {
    this.#ownKeys = ownKeys;
  }

  get instead(): string {
    return this.#ownKeys.length > 0 ? 'Tidemark makes its own' : 'the zone is served unsigned';
  }

  /** Null if it has them all. */
  get missing(): string | null {
    if (!this.#hasOwnKey) return 'its keys';
    const ownTags = this.#ownKeys.map(tagOf);
    const tag = [...this.#signerTags].find((each) => each && !ownTags.includes(each));
    return tag ? `its key ${tag}` : null;
  }

  see({ type, value }: Head): void {
    if (this.#ownKeys.length === 0 || (type !== 'DNSKEY' && type !== 'RRSIG')) return;
    const generic = readGenericData(new Fields(value, String));
    const fields = generic
      ? spellSignedValue(type, toBase64(generic)).split(' ')
      : value.map(({ text }) => text);
    if (type === 'RRSIG') {
      this.#signerTags.add(fields[KEY_TAG_FIELD]);
      return;
    }
    const [flags, protocol, algorithm, ...pieces] = fields;
    // Only the key that the DS names will do.
    this.#hasOwnKey ||=
      flags === '257' &&
      this.#ownKeys.includes(`${flags} ${protocol} ${algorithm} ${pieces.join('')}`);
  }
}
