import type { RecordLookup, RecordSet } from '@tidemark/contracts';
import {
  DnsError,
  decodeValue,
  describeRcode,
  type Message,
  type Question,
  RCODE,
  type ResourceRecord,
  serialAmong,
  sortContent,
  spellGenericData,
  TYPE,
  typeCodeOf,
  typeOfCode,
} from '@tidemark/dns';

// What is expected and what is observed are put in the same words, and compared as text.

export const SERVES_ZONE = 'serves the zone';
export const LACKS_ZONE = 'does not serve the zone';
const NO_RECORD = 'no record';

function describeSet({ type, ttl, content }: Omit<RecordSet, 'name'>): string {
  const values = sortContent(content).map((value) =>
    type === 'TXT' ? JSON.stringify(value) : value,
  );
  return `${type} ${values.join(', ')} (TTL ${ttl})`;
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

function textOf(record: ResourceRecord): string {
  try {
    return decodeValue(record);
  } catch (error) {
    if (!(error instanceof DnsError)) throw error;
    return spellGenericData(record.data);
  }
}

/** The set that was asked for, or the CNAME in its place. */
function findSet(records: ResourceRecord[], { name, type: asked }: Question): string | null {
  for (const type of [asked, typeCodeOf('CNAME')]) {
    const found = records.filter((record) => record.name === name && record.type === type);
    if (found[0])
      return describeSet({ type: typeOfCode(type), ttl: found[0].ttl, content: found.map(textOf) });
  }
  return null;
}

export function observedAnswer(response: Message, question: Question): string {
  const { answers, rcode, isAuthoritative } = response;
  if (question.type === TYPE.SOA) {
    return isAuthoritative && serialAmong(answers, question.name) !== null
      ? SERVES_ZONE
      : LACKS_ZONE;
  }
  if (rcode !== RCODE.NOERROR && rcode !== RCODE.NXDOMAIN) return describeRcode(rcode);

  const answer = findSet(answers, question);
  if (isAuthoritative) return answer ?? NO_RECORD;
  const others = [...response.authorities, ...response.additionals];
  if (answer || !others.some(({ type }) => type === TYPE.NS)) {
    return `${answer ?? NO_RECORD}, without authority`;
  }
  const referred = findSet(others, question);
  return referred ? `a referral with ${referred}` : 'a referral';
}
