import { typeCodeOf } from '@tidemark/dns';
import {
  AUTHORITATIVE_ANSWER,
  name,
  question,
  record,
  TRUNCATED_RESPONSE,
  unknown,
} from 'dns-packet';

// dns-packet's `decode` fails on valid data that it does not expect, such as a new SSHFP hash.
// So its parts read the message here, and each record's data stays as bytes.

declare module 'dns-packet' {
  interface Codec<Value> {
    encode(value: Value): Buffer;
    /** `bytes` is how many the last call read. */
    decode: { (message: Buffer, offset: number): Value; bytes: number };
  }
  export const name: Codec<string>;
  export const question: Codec<Question>;
  /** These two take a record's data with its length in front. */
  export const unknown: Codec<Buffer>;
  export function record<Value>(type: string): Codec<Value>;
}

const HEADER_BYTES = 12;
const RCODE_MASK = 0xf;
/** From the end of a record's owner: its type and class come first. */
const [TTL_OFFSET, DATA_OFFSET] = [4, 8];
/** The types whose data may point at a name elsewhere in the message. */
const COMPRESSED_TYPES = ['NS', 'CNAME', 'SOA', 'PTR', 'MX'];

export interface DnsRecord {
  name: string;
  typeCode: number;
  ttl: number;
  /** With no compressed names. */
  data: Buffer;
}

export interface DnsResponse {
  id: number;
  rcode: number;
  isAuthoritative: boolean;
  isTruncated: boolean;
  answers: DnsRecord[];
  /** The authority and additional sections. */
  others: DnsRecord[];
}

/** For the types that dns-packet knows. */
export function decodeData<Value>(type: string, { data }: DnsRecord): Value {
  return record<Value>(type).decode(unknown.encode(data), 0);
}

function readData(message: Buffer, offset: number, typeCode: number): Buffer {
  const type = COMPRESSED_TYPES.find((each) => typeCodeOf(each) === typeCode);
  if (!type) return unknown.decode(message, offset);
  const codec = record(type);
  return unknown.decode(codec.encode(codec.decode(message, offset)), 0);
}

export function readResponse(message: Buffer): DnsResponse {
  const [id = 0, flags = 0, questions = 0, answers = 0, authorities = 0, additionals = 0] = [
    0, 2, 4, 6, 8, 10,
  ].map((offset) => message.readUInt16BE(offset));
  let offset = HEADER_BYTES;
  for (let place = 0; place < questions; place += 1) {
    question.decode(message, offset);
    offset += question.decode.bytes;
  }

  const records: DnsRecord[] = [];
  while (records.length < answers + authorities + additionals) {
    const owner = name.decode(message, offset).toLowerCase();
    offset += name.decode.bytes;
    const typeCode = message.readUInt16BE(offset);
    const ttl = message.readUInt32BE(offset + TTL_OFFSET);
    offset += DATA_OFFSET;
    records.push({ name: owner, typeCode, ttl, data: readData(message, offset, typeCode) });
    offset += 2 + message.readUInt16BE(offset);
  }
  return {
    id,
    rcode: flags & RCODE_MASK,
    isAuthoritative: (flags & AUTHORITATIVE_ANSWER) !== 0,
    isTruncated: (flags & TRUNCATED_RESPONSE) !== 0,
    answers: records.slice(0, answers),
    others: records.slice(answers),
  };
}
