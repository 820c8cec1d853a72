import { DEFAULT_TTL_SECONDS } from '@tidemark/contracts';
import { DnsError, quote } from '../error.ts';
import { joinLabels, parseName } from '../names/labels.ts';
import { APEX } from '../names/names.ts';
import type { Entry } from './entries.ts';
import { type Head, parseTtlSeconds } from './head.ts';
import type { Report } from './report.ts';

/** What earlier lines hand down to later ones: the origin, the owner and the TTL. */
export class Scope {
  readonly #zone: string;
  readonly #report: Report;
  #origin: string;
  #owner: string | null = null;
  #defaultTtlSeconds: number | null = null;
  #lastTtlSeconds: number | null = null;

  constructor(zone: string, report: Report) {
    this.#zone = zone;
    this.#origin = zone;
    this.#report = report;
  }

  applyDirective(directive: string, { tokens, line }: Entry): void {
    if (directive === '$INCLUDE' || directive === '$GENERATE') {
      const flatten = `named-checkzone -i none -D -o flat.zone ${this.#zone} FILE`;
      throw new DnsError(
        `${directive} is not supported: flatten the file with "${flatten}", run in the folder that its paths start from, and import flat.zone`,
      );
    }
    if (directive !== '$ORIGIN' && directive !== '$TTL') {
      throw new DnsError(`${quote(directive)} is not a known directive`);
    }
    const [, argument, extra] = tokens;
    if (!argument || extra) throw new DnsError(`${directive} takes exactly one value`);
    if (directive === '$TTL') {
      this.#defaultTtlSeconds = parseTtlSeconds(argument.text);
    } else if (this.#origin !== '' && this.#isZoneWithoutDot(argument.text)) {
      this.#report.notice(line, `$ORIGIN has no trailing dot, and was read as ${this.#zone}`);
      this.#origin = this.#zone;
    } else {
      this.#origin = this.resolve(argument.text, line);
    }
  }

  /** The full name that a name in the file stands for. */
  resolve(written: string, line: number): string {
    if (written === APEX) return this.#origin;
    // Amazon Route 53 escapes in octal; a name server would read its wildcard as the digit 4.
    if (/^\\052(\.|$)/.test(written)) {
      throw new DnsError(`${quote(written)} is ambiguous: write "*" for a wildcard, or "4"`);
    }
    const endsInApex = /[^\\]\.@$/.test(written);
    if (endsInApex) this.#report.notice(line, 'a name ending in ".@" was read as a relative name');
    if (/\P{ASCII}/u.test(written)) this.#report.notice(line, 'a Unicode name became punycode');
    const { labels, absolute } = parseName(endsInApex ? written.slice(0, -2) : written, 'file');
    return joinLabels(absolute || this.#origin === '' ? labels : [...labels, this.#origin]);
  }

  owner({ owner, type }: Head, line: number): string {
    if (owner === null) {
      if (this.#owner !== null) return this.#owner;
      throw new DnsError('the line is indented, but there is no earlier name for it to repeat');
    }
    // If the name is refused, the lines that inherit it do not report the same error again.
    this.#owner = this.#zone;
    // Cloudflare writes the SOA's name without its dot, or as "@" under "$ORIGIN .".
    const isLooseApex =
      type === 'SOA' && (owner === APEX ? this.#origin === '' : this.#isZoneWithoutDot(owner));
    if (!isLooseApex) this.#owner = this.resolve(owner, line);
    return this.#owner;
  }

  /** As BIND decides: the record's own, else $TTL, else the last one given, else the SOA's minimum. */
  ttlSeconds({ ttlSeconds, type, value }: Head, line: number): number {
    this.#lastTtlSeconds = ttlSeconds ?? this.#lastTtlSeconds;
    const known = ttlSeconds ?? this.#defaultTtlSeconds ?? this.#lastTtlSeconds;
    if (known !== null) return known;
    if (type === 'SOA') {
      this.#defaultTtlSeconds = parseTtlSeconds(value.at(-1)?.text ?? '');
      return this.#defaultTtlSeconds;
    }
    this.#report.notice(line, `no TTL is given, so it is ${DEFAULT_TTL_SECONDS} seconds`);
    return DEFAULT_TTL_SECONDS;
  }

  /** Where a record's own TTL gave way to its set's, later records inherit the set's. */
  handDownTtl(setTtlSeconds: number, { ttlSeconds }: Head): void {
    if (ttlSeconds !== null) this.#lastTtlSeconds = setTtlSeconds;
  }

  #isZoneWithoutDot(written: string): boolean {
    const { labels, absolute } = parseName(written, 'file');
    return !absolute && labels.join('.') === this.#zone;
  }
}
