import { DnsError, quote } from '../error.ts';
import { CLASSLESS_REVERSE_LABEL, HOST_LABEL, joinLabels, parseName } from './labels.ts';

// A "full name" here is canonical and has no trailing dot. The root is ''.

export const APEX = '@';

export function normaliseHostName(input: string): string {
  const { labels } = parseName(input, 'typed');
  if (labels.length === 0 || !labels.every((label) => HOST_LABEL.test(label))) {
    throw new DnsError(`${quote(input)} may hold only letters, digits, hyphens and underscores`);
  }
  return joinLabels(labels);
}

/** As RFC 2317 writes them: 0/25.2.0.192.in-addr.arpa. */
function classlessReverseName(input: string): string | null {
  if (!input.includes('/')) return null;
  const { labels } = parseName(input, 'typed');
  const name = joinLabels(labels);
  const isValid = labels.every(
    (label) => CLASSLESS_REVERSE_LABEL.test(label) || HOST_LABEL.test(label),
  );
  return isValid && name.endsWith('.in-addr.arpa') ? name : null;
}

export function normaliseZoneName(input: string): string {
  const name = classlessReverseName(input) ?? normaliseHostName(input);
  if (!name.includes('.')) {
    throw new DnsError(`${quote(input)} needs at least two labels, as in example.com`);
  }
  if (/\.\d+$/.test(name)) {
    throw new DnsError(`${quote(input)} ends in a number, so it is not a domain name`);
  }
  return name;
}

export function isWithin(fullName: string, zone: string): boolean {
  return fullName === zone || fullName.endsWith(`.${zone}`);
}

export function relativeName(fullName: string, zone: string): string {
  if (fullName === zone) return APEX;
  if (!isWithin(fullName, zone)) {
    throw new DnsError(`${quote(`${fullName}.`)} is outside the zone ${zone}`);
  }
  const relative = fullName.slice(0, -zone.length - 1);
  // Such a relative name would be read back as a full one, and so as another record's.
  if (isWithin(relative, zone)) {
    throw new DnsError(
      `${quote(`${fullName}.`)} repeats the zone's name; did you mean ${quote(`${relative}.`)}?`,
    );
  }
  return relative;
}

export function fullOwnerName(owner: string, zone: string): string {
  return owner === APEX ? zone : `${owner}.${zone}`;
}

/** The reverse, for a name that is known to be in the zone. */
export function ownerNameOf(fullName: string, zone: string): string {
  return fullName === zone ? APEX : fullName.slice(0, -zone.length - 1);
}

/** For protocols in which every name is a full one, and may hold any ASCII. */
export function normaliseFullName(input: string): string {
  return joinLabels(parseName(input, 'file').labels);
}

/** The name relative to the zone, or `@`. Here and elsewhere, `zone` is already normalised. */
export function normaliseOwnerName(input: string, zone: string): string {
  if (input === APEX) return APEX;
  const { labels, absolute } = parseName(input, 'typed');
  const name = joinLabels(labels);
  const isFull = absolute || isWithin(name, zone);
  return relativeName(isFull ? name : joinLabels([name, zone]), zone);
}

/** Outside a zone file people leave the last dot out, so only a single label is relative. With '' for the zone, none is. */
export function resolveTypedName(input: string, zone: string): string {
  if (zone === '') return joinLabels(parseName(input, 'typed').labels);
  if (input === APEX) return zone;
  const { labels, absolute } = parseName(input, 'typed');
  return joinLabels(absolute || labels.length > 1 ? labels : [...labels, zone]);
}
