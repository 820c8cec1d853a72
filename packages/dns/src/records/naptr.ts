import { DnsError, quote } from '../error.ts';
import { toLatin1 } from '../text/binary.ts';
import { quotedString } from '../text/escapes.ts';
import type { Fields, Spelling } from './fields.ts';

/** Null for a malformed pattern. The empty branch matches first, so the pattern itself never runs. */
function countGroups(pattern: string): number | null {
  try {
    return (new RegExp(`|${pattern}`).exec('')?.length ?? 1) - 1;
  } catch {
    return null;
  }
}

// RFC 3402: a delimiter, a pattern, the delimiter, a replacement, the delimiter, and flags.
function isSubstitution(expression: string): boolean {
  const delimiter = expression.charAt(0);
  if (/[\di\\]/.test(delimiter) || expression.includes('\0')) return false;
  const masked = expression.replace(/\\(.)/gs, (pair, next) => (/\d/.test(next) ? pair : 'i'));
  const [, pattern = '', replacement = '', flags, ...extra] = masked.split(delimiter);
  if (pattern === '' || (flags !== '' && flags !== 'i') || extra.length > 0) return false;
  const groups = countGroups(pattern);
  const references = Array.from(replacement.matchAll(/\\(\d)/g), ([, digit]) => Number(digit));
  return groups !== null && references.every((group) => group >= 1 && group <= groups);
}

export function readNaptr(fields: Fields): Spelling {
  const rank = [fields.integer('order', 16), fields.integer('preference', 16)];
  const flags = fields.string('flags field');
  const service = fields.string('service');
  const expression = fields.string('regular expression');
  if (expression.length > 0 && !isSubstitution(toLatin1(expression))) {
    throw new DnsError(`${quote(toLatin1(expression))} is not a valid !pattern!replacement!`);
  }
  return [...rank, ...[flags, service, expression].map(quotedString), fields.name('replacement')];
}
