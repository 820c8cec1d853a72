import { DnsError } from '../error.ts';
import { nameWireBytes } from '../names/labels.ts';
import { concatBytes, integerBytes, labelBytes } from '../records/wire.ts';
import { utf8Bytes } from '../text/escapes.ts';
import {
  DNSSEC_OK,
  type Edns,
  EXTENDED_ERROR_OPTION,
  FLAGS,
  MESSAGE_BYTES,
  type Message,
  type Question,
  type ResourceRecord,
  TYPE,
} from './message.ts';

const POINTER = 0xc000;
const LAST_POINTABLE_OFFSET = 0x3fff;
/** The type, class, TTL and length. */
const RECORD_HEADER_BYTES = 10;
/** As far as names can be compressed. */
const TRANSFER_MESSAGE_BYTES = 16_000;

/** Compresses owner names. Those in a record's data stay whole, which every type allows. */
class MessageWriter {
  readonly #pieces: ArrayLike<number>[] = [];
  readonly #offsetsByName = new Map<string, number>();
  #length = 0;

  get bytes(): Uint8Array {
    if (this.#length > MESSAGE_BYTES) throw new DnsError('the message is too large');
    return concatBytes(this.#pieces);
  }

  integers(bits: 8 | 16 | 32, ...values: number[]): void {
    for (const value of values) this.#add(integerBytes(value, bits));
  }

  question({ name, type, class: recordClass }: Question): void {
    this.#name(name);
    this.integers(16, type, recordClass);
  }

  record(record: ResourceRecord): void {
    this.question(record);
    this.integers(32, record.ttl);
    this.integers(16, record.data.length);
    this.#add(record.data);
  }

  #name(fullName: string): void {
    let rest = fullName;
    while (rest !== '' && !this.#offsetsByName.has(rest)) {
      if (this.#length <= LAST_POINTABLE_OFFSET) this.#offsetsByName.set(rest, this.#length);
      const [label = ''] = rest.split('.', 1);
      this.#add(labelBytes(label));
      rest = rest.slice(label.length + 1);
    }
    const offset = this.#offsetsByName.get(rest);
    this.#add(offset === undefined ? [0] : integerBytes(POINTER + offset, 16));
  }

  #add(bytes: ArrayLike<number>): void {
    this.#pieces.push(bytes);
    this.#length += bytes.length;
  }
}

function ednsRecord(
  { udpBytes, version, wantsDnssec, errorText }: Edns,
  rcode: number,
): ResourceRecord {
  const text = utf8Bytes(errorText ?? '');
  // The error's own code is 0, "other".
  const head = [EXTENDED_ERROR_OPTION, 2 + text.length, 0].map((value) => integerBytes(value, 16));
  const data = concatBytes(errorText === undefined ? [] : [...head, text]);
  const ttl = (rcode >> 4) * 2 ** 24 + version * 2 ** 16 + (wantsDnssec ? DNSSEC_OK : 0);
  return { name: '', type: TYPE.OPT, class: udpBytes, ttl, data };
}

/** What is left out is zero or empty. */
export function encodeMessage(message: Partial<Message>): Uint8Array {
  const { id = 0, opcode = 0, rcode = 0, edns } = message;
  const { questions = [], answers = [], authorities = [], additionals: given = [] } = message;
  const additionals = edns ? [...given, ednsRecord(edns, rcode)] : given;
  let flags = (opcode << 11) | (rcode & 0xf);
  if (message.isResponse) flags |= FLAGS.response;
  if (message.isAuthoritative) flags |= FLAGS.authoritative;
  if (message.isTruncated) flags |= FLAGS.truncated;
  if (message.wantsRecursion) flags |= FLAGS.recursion;

  const writer = new MessageWriter();
  const sections = [answers, authorities, additionals];
  writer.integers(16, id, flags, questions.length, ...sections.map(({ length }) => length));
  for (const question of questions) writer.question(question);
  for (const record of sections.flat()) writer.record(record);
  return writer.bytes;
}

/** The answers of each message of a transfer. */
export function* splitIntoMessages(records: Iterable<ResourceRecord>): Generator<ResourceRecord[]> {
  let answers: ResourceRecord[] = [];
  let bytes = 0;
  for (const record of records) {
    const recordBytes = nameWireBytes(record.name) + RECORD_HEADER_BYTES + record.data.length;
    if (answers.length > 0 && bytes + recordBytes > TRANSFER_MESSAGE_BYTES) {
      yield answers;
      [answers, bytes] = [[], 0];
    }
    answers.push(record);
    bytes += recordBytes;
  }
  if (answers.length > 0) yield answers;
}
