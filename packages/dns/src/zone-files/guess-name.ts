import { DnsError } from '../error.ts';
import { APEX, normaliseZoneName } from '../names/names.ts';
import { readEntries } from './entries.ts';
import { directiveName, readHead } from './head.ts';
import { Report } from './report.ts';

function orNull(step: () => string | null): string | null {
  try {
    return step();
  } catch (error) {
    if (error instanceof DnsError) return null;
    throw error;
  }
}

function soaName(owner: string, origin: string | null): string | null {
  if (owner === APEX) return origin;
  if (origin === null || owner.endsWith('.')) return owner;
  const repeatsOrigin = orNull(() => normaliseZoneName(owner)) === origin;
  return repeatsOrigin ? origin : `${owner}.${origin}`;
}

/** What the file says up to its first record. A later $ORIGIN is often a subdomain. */
function nameInContent(bytes: Uint8Array): string | null {
  let origin: string | null = null;
  for (const entry of readEntries(bytes, new Report())) {
    if (entry.tokens.length === 0) continue;
    const directive = directiveName(entry);
    const argument = entry.tokens[1]?.text ?? '';
    if (directive === '$ORIGIN') {
      origin = orNull(() => normaliseZoneName(argument)) ?? argument.replace(/\.$/, '');
      if (origin === '') origin = null;
    }
    if (directive) continue;
    const { type, owner } = readHead(entry);
    return type === 'SOA' ? soaName(owner ?? APEX, origin) : origin;
  }
  return origin;
}

function nameInFileName(fileName: string): string {
  const name = (fileName.split(/[/\\]/).at(-1) ?? '').replace(/%2F/gi, '/').replace(/\.txt$/i, '');
  const stem = name.replace(/\.(zone|db|dns|hosts|bind|axfr)$/i, '');
  // Such as example.com.zone.new, which is a copy and not a zone under .new.
  if (stem === name && /\..+\.(zone|db)\./i.test(name)) return '';
  return stem.replace(/^db\.(?=.+\.)/i, '');
}

/** The zone that a file is for, from its content or else its name; null when neither says. */
export function guessZoneName(bytes: Uint8Array, fileName: string): string | null {
  const name = orNull(() => nameInContent(bytes)) ?? nameInFileName(fileName);
  return orNull(() => normaliseZoneName(name));
}
