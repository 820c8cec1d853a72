import { DnsError } from '../error.ts';
import { LABEL_BYTES, NAME_BYTES, spellLabel } from '../names/labels.ts';
import { concatBytes, Wire } from '../records/wire.ts';
import { decodeUtf8 } from '../text/binary.ts';
import {
  type Edns,
  EXTENDED_ERROR_OPTION,
  FLAGS,
  type Question,
  type ReceivedMessage,
  type ResourceRecord,
  type Signature,
  TYPE,
} from './message.ts';

const POINTER = 0xc0;
/** A name has at most 127 labels, and may have a pointer before each. */
const MOST_STEPS = 255;

type Part = 'name' | 'string' | number;

/** How the data of each type begins, as far as RFC 3597 lets it hold compressed names. A number is that many bytes. */
const COMPRESSIBLE = new Map<number, Part[]>([
  [2, ['name']], // NS
  [5, ['name']], // CNAME
  [6, ['name', 'name']], // SOA
  [12, ['name']], // PTR
  [15, [2, 'name']], // MX
  [17, ['name', 'name']], // RP
  [33, [6, 'name']], // SRV
  [35, [4, 'string', 'string', 'string', 'name']], // NAPTR
  [39, ['name']], // DNAME
]);

/** Names that share an ending share this too, so a message costs what its size does. */
interface Name {
  text: string;
  wireBytes: number;
  isWildcard: boolean;
  /** The first label with its length, and the rest. */
  label?: { bytes: Uint8Array; parent: Name };
}

const ROOT: Name = { text: '', wireBytes: 1, isWildcard: false };

function withLabel(bytes: Uint8Array, parent: Name): Name {
  const wireBytes = parent.wireBytes + bytes.length;
  if (wireBytes > NAME_BYTES) throw new DnsError('a name is too long');
  const label = spellLabel(bytes.subarray(1));
  // Only a first label is a wildcard.
  const ending = parent.isWildcard ? `\\042${parent.text.slice(1)}` : parent.text;
  const text = parent === ROOT ? label : `${label}.${ending}`;
  return { text, wireBytes, isWildcard: label === '*', label: { bytes, parent } };
}

function expand(name: Name): Uint8Array {
  const bytes = new Uint8Array(name.wireBytes);
  let offset = 0;
  for (let { label } = name; label; { label } = label.parent) {
    bytes.set(label.bytes, offset);
    offset += label.bytes.length;
  }
  return bytes;
}

class MessageReader extends Wire {
  readonly #message: Uint8Array;
  readonly #namesByOffset = new Map<number, Name>();

  constructor(message: Uint8Array) {
    super(message);
    this.#message = message;
  }

  question(): Question {
    return { name: this.#compressedName().text, type: this.integer(16), class: this.integer(16) };
  }

  record(): ResourceRecord {
    const { name, type, class: recordClass } = this.question();
    const ttl = this.integer(32);
    const length = this.integer(16);
    // An update names a whole set by a record with no data.
    const parts = length > 0 && COMPRESSIBLE.get(type);
    const head = { name, type, class: recordClass, ttl };
    if (!parts) return { ...head, data: this.take(length) };
    const pieces = this.#piecesOf(parts, this.position + length);
    return {
      ...head,
      // Two bytes can stand for 255, so a stranger's message is not expanded by being received.
      get data(): Uint8Array {
        return concatBytes(pieces.map((piece) => ('text' in piece ? expand(piece) : piece)));
      },
    };
  }

  #piecesOf(parts: Part[], end: number): (Name | Uint8Array)[] {
    const pieces = parts.map((part) => {
      if (part === 'name') return this.#compressedName();
      return this.take(part === 'string' ? 1 + (this.#message[this.position] ?? 0) : part);
    });
    if (this.position > end) throw new DnsError('the data is too short for its type');
    return [...pieces, this.take(end - this.position)];
  }

  #compressedName(): Name {
    const name = this.#nameAt(this.position, 0);
    let length = this.integer(8);
    for (; length > 0 && length < POINTER; length = this.integer(8)) this.take(length);
    if (length > 0) this.take(1);
    return name;
  }

  #nameAt(offset: number, steps: number): Name {
    const length = this.#message[offset];
    if (length === undefined || steps > MOST_STEPS) throw new DnsError('a name does not end');
    const known = length === 0 ? ROOT : this.#namesByOffset.get(offset);
    if (known) return known;
    if (length > LABEL_BYTES && length < POINTER) throw new DnsError('a label is malformed');

    const end = offset + 1 + length;
    const name =
      length >= POINTER
        ? this.#nameAt((length - POINTER) * 256 + (this.#message[offset + 1] ?? 0), steps + 1)
        : withLabel(this.#message.subarray(offset, end), this.#nameAt(end, steps + 1));
    this.#namesByOffset.set(offset, name);
    return name;
  }
}

function readEdns({ class: udpBytes, ttl, data }: ResourceRecord): Edns {
  const edns: Edns = { udpBytes, version: (ttl >>> 16) & 0xff };
  const options = new Wire(data);
  while (!options.done) {
    const [code, value] = [options.integer(16), options.take(options.integer(16))];
    // The text follows a code of two bytes.
    if (code === EXTENDED_ERROR_OPTION) edns.errorText ??= decodeUtf8(value.subarray(2)) ?? '';
  }
  return edns;
}

function readSignature({ name, data }: ResourceRecord): Signature {
  const wire = new Wire(data);
  const signature = {
    keyName: name,
    algorithm: wire.name().slice(0, -1),
    signedAtSeconds: wire.integer(48),
    fudgeSeconds: wire.integer(16),
    mac: wire.take(wire.integer(16)),
    originalId: wire.integer(16),
    error: wire.integer(16),
    other: wire.take(wire.integer(16)),
  };
  wire.end();
  return signature;
}

/** The counts are the sender's word, so nothing is set aside for them. */
function repeat<Item>(count: number, read: () => Item): Item[] {
  const items: Item[] = [];
  while (items.length < count) items.push(read());
  return items;
}

/** Throws a `DnsError` for anything malformed. */
export function decodeMessage(bytes: Uint8Array): ReceivedMessage {
  const reader = new MessageReader(bytes);
  const header = repeat(6, () => reader.integer(16));
  const [id = 0, flags = 0, questions = 0, answers = 0, authorities = 0, additionals = 0] = header;
  const message: ReceivedMessage = {
    id,
    opcode: (flags >> 11) & 0xf,
    rcode: flags & 0xf,
    isResponse: (flags & FLAGS.response) !== 0,
    isAuthoritative: (flags & FLAGS.authoritative) !== 0,
    isTruncated: (flags & FLAGS.truncated) !== 0,
    wantsRecursion: (flags & FLAGS.recursion) !== 0,
    questions: repeat(questions, () => reader.question()),
    answers: repeat(answers, () => reader.record()),
    authorities: repeat(authorities, () => reader.record()),
    additionals: [],
  };
  for (let place = 0; place < additionals; place += 1) {
    if (message.signature) throw new DnsError('the signature is not the last record');
    const offset = reader.position;
    const record = reader.record();
    if (record.type === TYPE.TSIG) {
      message.signature = { ...readSignature(record), offset };
    } else if (record.type === TYPE.OPT) {
      if (message.edns) throw new DnsError('there are two EDNS records');
      message.edns = readEdns(record);
      message.rcode += (record.ttl >>> 24) << 4;
    } else {
      message.additionals.push(record);
    }
  }
  reader.end();
  return message;
}
