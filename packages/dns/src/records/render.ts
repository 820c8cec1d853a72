import type { RecordSet } from '@tidemark/contracts';
import { DnsError, quote } from '../error.ts';
import { joinLabels, parseName } from '../names/labels.ts';
import { APEX } from '../names/names.ts';
import { recordTypeOf, spellSignedValue } from './signed.ts';
import { renderTxt, txtValuesOf } from './txt.ts';
import { isDnssecType, normaliseType } from './types.ts';
import { normaliseValue } from './values.ts';

export const LARGEST_TTL_SECONDS = 2 ** 31 - 1;

function renderOwner(name: string, zone: string): string {
  if (name === APEX) return `${zone}.`;
  const { labels, absolute } = parseName(name, 'file');
  if (absolute) throw new DnsError(`${quote(name)} is not relative to the zone`);
  return `${joinLabels([...labels, zone])}.`;
}

/**
 * One line for each value, with full names, so that no line depends on another. An edge gets its
 * sets over the network, so every field is read again here rather than trusted.
 */
export function renderRecords(sets: readonly RecordSet[], zone: string): string {
  const origin = joinLabels(parseName(zone, 'typed').labels);
  const lines: string[] = [];
  for (const set of sets) {
    const { name, ttl } = set;
    if (!Number.isInteger(ttl) || ttl < 0 || ttl > LARGEST_TTL_SECONDS) {
      throw new DnsError(`the TTL ${quote(String(ttl))} is not from 0 to ${LARGEST_TTL_SECONDS}`);
    }
    const owner = renderOwner(name, origin);
    const signedType = recordTypeOf(set.type);
    if (isDnssecType(signedType)) {
      for (const value of set.content)
        lines.push(`${owner}\t${ttl}\tIN\t${signedType}\t${spellSignedValue(signedType, value)}\n`);
      continue;
    }
    const type = normaliseType(set.type);
    for (const value of type === 'TXT' ? txtValuesOf(set) : set.content) {
      const text = normaliseValue(type, value, origin);
      lines.push(`${owner}\t${ttl}\tIN\t${type}\t${type === 'TXT' ? renderTxt(text) : text}\n`);
    }
  }
  return lines.join('');
}
