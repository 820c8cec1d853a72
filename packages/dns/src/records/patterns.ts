import { DnsError } from '../error.ts';
import type { RecordKey } from './keys.ts';
import { normaliseType } from './types.ts';

// A pattern is name/TYPE, in which `*` is any text.

/** More would let a pattern take long to match. */
const MOST_WILDCARDS = 2;
const PATTERN = /^(@|[\w*/-]+(?:\.[\w*/-]+)*)\/(\*|\w+)$/;

/** `zones` are those that it is relative to, as far as they are known. */
export function normalisePattern(given: string, zones: string[]): string {
  const [, name, type] = (given.length <= 300 && PATTERN.exec(given.trim().toLowerCase())) || [];
  if (!name || !type) {
    throw new DnsError(
      'must be name/TYPE in ASCII, relative to the zone, like _acme-challenge*/TXT',
    );
  }
  if (name.split('*').length > MOST_WILDCARDS + 1)
    throw new DnsError(`can have ${MOST_WILDCARDS} \`*\` at most`);
  const zone = zones.find((each) => `.${name}`.endsWith(`.${each}`));
  if (zone) throw new DnsError(`must be relative to the zone; leave out ${zone}`);
  return `${name}/${type === '*' ? type : normaliseType(type)}`;
}

/** A slash can be part of a name, so the name and the type are matched apart. */
function toRegExp(pattern: string): RegExp {
  const slash = pattern.lastIndexOf('/');
  const name = pattern.slice(0, slash).replaceAll('.', '\\.').replaceAll('*', '.*');
  return new RegExp(`^${name}/${pattern.slice(slash + 1).replace('*', '\\w+')}$`);
}

/** Takes normalised patterns. */
export function matchesAny(patterns: string[]): (key: RecordKey) => boolean {
  const expressions = patterns.map(toRegExp);
  return ({ name, type }) => expressions.some((expression) => expression.test(`${name}/${type}`));
}
