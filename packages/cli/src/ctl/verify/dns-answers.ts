import type { RecordLookup, RecordSet } from '@tidemark/contracts';
import {
  DnsError,
  fullOwnerName,
  normaliseValue,
  sortContent,
  txtOf,
  typeCodeOf,
} from '@tidemark/dns';
import type { SoaData } from 'dns-packet';
import type { Question } from './dns-query.ts';
import { type DnsRecord, type DnsResponse, decodeData } from './dns-response.ts';

// What is expected and what is observed are put in the same words, and compared as text.

export const SERVES_ZONE = 'serves the zone';
export const LACKS_ZONE = 'does not serve the zone';
const NO_RECORD = 'no record';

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

function isSet(record: DnsRecord, { name, type }: Question): boolean {
  return record.name === name && record.typeCode === typeCodeOf(type);
}

function textOf(record: DnsRecord, type: string): string {
  const generic = `\\# ${record.data.length} ${record.data.toString('hex')}`;
  try {
    if (type === 'TXT') return txtOf(decodeData<Buffer[]>(type, record));
    return normaliseValue(type, generic, '');
  } catch (error) {
    if (!(error instanceof DnsError)) throw error;
    return generic;
  }
}

/** The set that was asked for, or the CNAME in its place. */
function findSet(records: DnsRecord[], { name, type: asked }: Question): string | null {
  for (const type of [asked, 'CNAME']) {
    const found = records.filter((record) => isSet(record, { name, type }));
    const content = found.map((record) => textOf(record, type));
    if (found[0]) return describeSet({ type, ttl: found[0].ttl, content });
  }
  return null;
}

export function serialIn({ answers }: DnsResponse, zone: string): number | null {
  const soa = answers.find((record) => isSet(record, { name: zone, type: 'SOA' }));
  return (soa && decodeData<SoaData>('SOA', soa).serial) ?? null;
}

export function observedAnswer(response: DnsResponse, question: Question): string {
  const { answers, others, rcode, isAuthoritative } = response;
  if (question.type === 'SOA') {
    return isAuthoritative && serialIn(response, question.name) !== null ? SERVES_ZONE : LACKS_ZONE;
  }
  if (rcode !== NO_ERROR && rcode !== NO_SUCH_NAME) return RCODE_NAMES[rcode] ?? `error ${rcode}`;

  const answer = findSet(answers, question);
  if (isAuthoritative) return answer ?? NO_RECORD;
  if (answer || !others.some(({ typeCode }) => typeCode === typeCodeOf('NS'))) {
    return `${answer ?? NO_RECORD}, without authority`;
  }
  const referred = findSet(others, question);
  return referred ? `a referral with ${referred}` : 'a referral';
}
