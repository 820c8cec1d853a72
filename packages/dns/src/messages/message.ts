// A DNS message, RFC 1035. Names are canonical full names, as everywhere in this package.

export const OPCODE = { query: 0, notify: 4, update: 5 } as const;
export const CLASS = { internet: 1, none: 254, any: 255 } as const;

/** The types that the protocols themselves name. */
export const TYPE = { NS: 2, SOA: 6, OPT: 41, TSIG: 250, IXFR: 251, AXFR: 252, ANY: 255 } as const;

export const RCODE = {
  NOERROR: 0,
  FORMERR: 1,
  SERVFAIL: 2,
  NXDOMAIN: 3,
  NOTIMP: 4,
  REFUSED: 5,
  YXDOMAIN: 6,
  YXRRSET: 7,
  NXRRSET: 8,
  NOTAUTH: 9,
  NOTZONE: 10,
  BADVERS: 16,
} as const;

export const HEADER_BYTES = 12;
export const MESSAGE_BYTES = 65_535;
export const FLAGS = { response: 0x8000, authoritative: 0x400, truncated: 0x200, recursion: 0x100 };
export const DNSSEC_OK = 0x8000;
export const EXTENDED_ERROR_OPTION = 15;

export interface Question {
  name: string;
  type: number;
  class: number;
}

export interface ResourceRecord extends Question {
  ttl: number;
  /** With no compressed names. */
  data: Uint8Array;
}

export interface Edns {
  udpBytes: number;
  version: number;
  /** The DO bit, RFC 3225. */
  wantsDnssec?: boolean;
  /** The text of an extended error, RFC 8914. */
  errorText?: string;
}

/** A TSIG record, RFC 8945. */
export interface Signature {
  keyName: string;
  algorithm: string;
  signedAtSeconds: number;
  fudgeSeconds: number;
  mac: Uint8Array;
  originalId: number;
  error: number;
  other: Uint8Array;
}

export interface Message {
  id: number;
  opcode: number;
  /** With its upper bits from EDNS. */
  rcode: number;
  isResponse: boolean;
  isAuthoritative: boolean;
  isTruncated: boolean;
  wantsRecursion: boolean;
  /** In an update: the zone. */
  questions: Question[];
  /** In an update: the prerequisites. */
  answers: ResourceRecord[];
  /** In an update: the changes. */
  authorities: ResourceRecord[];
  /** Without EDNS and the signature. */
  additionals: ResourceRecord[];
  edns?: Edns;
}

export interface ReceivedMessage extends Message {
  /** Its `offset` is where its record begins, and so where what it signs ends. */
  signature?: Signature & { offset: number };
}

export function describeRcode(rcode: number): string {
  return Object.entries(RCODE).find(([, code]) => code === rcode)?.[0] ?? `error ${rcode}`;
}
