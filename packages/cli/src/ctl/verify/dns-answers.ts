import type { RecordLookup, RecordSet } from '@tidemark/contracts';
import { DnsError, fullOwnerName, normaliseValue, sortContent } from '@tidemark/dns';
import { type Answer, type DecodedPacket, encode } from 'dns-packet';
import type { Question } from './dns-query.ts';

// What is expected and what is observed are put in the same words, and compared as text.

export const SERVES_ZONE = 'serves the zone';
export const LACKS_ZONE = 'does not serve the zone';
const NO_RECORD = 'no record';

/** A message's header, and the owner (the root), type, class, TTL and length of its one record. */
const DATA_OFFSET = 23;
const RCODE_MASK = 0xf;
const [NO_ERROR, NO_SUCH_NAME] = [0, 3];
const RCODE_NAMES: Record<number, string> = {
  1: 'FORMERR',
  2: 'SERVFAIL',
  4: 'NOTIMP',
  5: 'REFUSED',
};

function describeSet({ type, ttl, content }: Omit<RecordSet, 'name'>): string {
  const values = sortContent(content).map((value) =>
    type === 'TXT' ? JSON.stringify(value) : value,
  );
  return `${type} ${values.join(', ')} (TTL ${ttl})`;
}

/** Null for a name that dns-packet cannot write: one with a dot in a label, or bytes beyond ASCII. */
export function toQuestion(
  { name, type }: Pick<RecordSet, 'name' | 'type'>,
  zone: string,
): Question | null {
  const escaped = fullOwnerName(name, zone);
  if (/\\(046|12[89]|1[3-9]\d|2\d\d)/.test(escaped)) return null;
  return {
    name: escaped.replace(/\\(\d{3})/g, (_escape, code) => String.fromCharCode(Number(code))),
    type,
  };
}

/** Null where this zone does not decide the answer. */
export function expectedAnswer({
  name,
  type,
  answer,
  below,
  is_referral,
}: RecordLookup): string | null {
  if (answer && is_referral)
    return below?.kind === 'zone' ? null : `a referral with ${describeSet(answer)}`;
  // A hidden set is expected all the same, since it was meant to be served.
  if (answer) return describeSet(answer);
  const isEdgesOwn = name === '@' && type === 'NS';
  return below || isEdgesOwn ? null : NO_RECORD;
}

function textOf(record: Answer, type: string): string {
  if (record.type === 'TXT') return Buffer.concat(record.data as Buffer[]).toString();
  // Written again, the data has no compressed names, and the zone file parser can read it.
  const data = encode({ answers: [{ ...record, name: '.' }] }).subarray(DATA_OFFSET);
  const generic = `\\# ${data.length} ${data.toString('hex')}`;
  try {
    return normaliseValue(type, generic, '');
  } catch (error) {
    if (!(error instanceof DnsError)) throw error;
    return generic;
  }
}

/** `type` is how dns-packet spells the question's. */
function findSet(records: Answer[], question: Question, type: string): string | null {
  const atName = records.filter(({ name }) => name.toLowerCase() === question.name);
  const found = atName.filter((record) => record.type === type || record.type === 'CNAME');
  const [first] = found;
  if (!first || first.type === 'OPT') return null;
  const foundType = first.type === 'CNAME' ? 'CNAME' : question.type;
  const content = found.map((record) => textOf(record, foundType));
  return describeSet({ type: foundType, ttl: first.ttl ?? 0, content });
}

export function serialIn({ answers = [] }: DecodedPacket, zone: string): number | null {
  const soa = answers.find(({ name, type }) => type === 'SOA' && name.toLowerCase() === zone);
  return soa?.type === 'SOA' ? (soa.data.serial ?? null) : null;
}

export function observedAnswer(response: DecodedPacket, question: Question): string {
  const { answers = [], authorities = [], additionals = [], flags = 0, flag_aa } = response;
  if (question.type === 'SOA') {
    return flag_aa && serialIn(response, question.name) !== null ? SERVES_ZONE : LACKS_ZONE;
  }
  const rcode = flags & RCODE_MASK;
  if (rcode !== NO_ERROR && rcode !== NO_SUCH_NAME) return RCODE_NAMES[rcode] ?? `error ${rcode}`;

  const type = response.questions?.[0]?.type ?? question.type;
  const answer = findSet(answers, question, type);
  if (flag_aa) return answer ?? NO_RECORD;
  if (answer || !authorities.some((record) => record.type === 'NS')) {
    return `${answer ?? NO_RECORD}, without authority`;
  }
  const referred = findSet([...authorities, ...additionals], question, type);
  return referred ? `a referral with ${referred}` : 'a referral';
}
