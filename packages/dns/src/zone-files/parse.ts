import { LIMITS, type RecordSet } from '@tidemark/contracts';
import { DnsError, quote } from '../error.ts';
import { APEX, isWithin, relativeName } from '../names/names.ts';
import { Fields } from '../records/fields.ts';
import { PLACEHOLDER_SERVER } from '../records/record-sets.ts';
import { isDnssecType, normaliseType } from '../records/types.ts';
import { readValue } from '../records/values.ts';
import { Collector } from './collector.ts';
import { type Entry, readEntries } from './entries.ts';
import { ExporterMarks } from './exporters.ts';
import { directiveName, type Head, readHead } from './head.ts';
import { Report } from './report.ts';
import { Scope } from './scope.ts';
import { FileSigning } from './signing.ts';
import { readTxt } from './txt.ts';

const SOA_FIELDS = 7;
const ADDRESS_TYPES = ['A', 'AAAA'];
const KEPT_APEX_SERVERS =
  "the apex NS records are kept, so edges answer with them in place of their own nameservers; delete them if they name your previous provider's";

export interface ParsedZoneFile {
  records: RecordSet[];
  notices: string[];
  /** Of its SOA record, if a zone's serial can be raised above that. */
  serial?: number;
}

export interface ParseOptions {
  /** Accept a signed zone, and leave DNSSEC out. */
  unsigned?: boolean;
  /** Those that the zone is signed with here, in zone-file notation. A file that is signed with no other is accepted. */
  dnskeys?: string[];
  /** Accept records that Cloudflare's proxy was hiding. */
  publishProxied?: boolean;
}

class ZoneFileReader {
  readonly #report = new Report();
  readonly #collector = new Collector(this.#report);
  readonly #marks: ExporterMarks;
  readonly #dottedRelativeTargets: { line: number; name: string }[] = [];
  #serial: number | undefined;
  readonly #outsideTargets = new Set<string>();
  readonly #outsideAddresses: { line: number; owner: string }[] = [];
  readonly #scope: Scope;
  readonly #zone: string;
  readonly #unsigned: boolean;
  #sawRecord = false;
  readonly #signing: FileSigning;
  #firstDnssec: { line: number; type: string } | null = null;

  constructor(
    zone: string,
    { unsigned = false, dnskeys = [], publishProxied = false }: ParseOptions,
  ) {
    this.#marks = new ExporterMarks(this.#report, publishProxied);
    this.#zone = zone;
    this.#unsigned = unsigned;
    this.#signing = new FileSigning(dnskeys);
    this.#scope = new Scope(zone, this.#report);
  }

  *read(bytes: Uint8Array): Generator<void, ParsedZoneFile> {
    const report = this.#report;
    for (const entry of readEntries(bytes, report)) {
      this.#marks.seeComments(entry);
      if (entry.tokens.length > 0) report.attempt(entry.line, () => this.#readEntry(entry));
      if (this.#collector.overflowed) break;
      yield;
    }
    if (!report.full && !this.#collector.overflowed) this.#marks.checkComplete();
    this.#leaveOutGlue();
    this.#checkSigning();
    const records = yield* this.#collector.finish(this.#zone);
    report.throwIfRefused();
    // Checked last: in a file whose lines were all refused, this error would add nothing.
    if (!this.#sawRecord) report.problem(1, 'the file holds no records');
    report.throwIfRefused();
    for (const { line, name } of this.#dottedRelativeTargets) {
      if (this.#collector.has(name)) continue;
      report.notice(line, `a target has no trailing dot, so it is a name below ${this.#zone}`);
    }
    return { records, notices: report.notices(), serial: this.#serial };
  }

  #readEntry(entry: Entry): void {
    const directive = directiveName(entry);
    if (directive) {
      this.#scope.applyDirective(directive, entry);
      return;
    }
    const head = readHead(entry);
    const { line } = entry;
    if (head.type === 'TSIG' && head.recordClass === 'ANY') {
      this.#report.notice(line, 'the signature of the transfer (TSIG) is left out');
      return;
    }
    this.#sawRecord = true;
    this.#marks.seeRecord(head, entry);
    const owner = this.#scope.owner(head, line);
    if (head.recordClass !== null && !['IN', 'CLASS1'].includes(head.recordClass)) {
      throw new DnsError(`the class ${quote(head.recordClass)} is not supported, only IN`);
    }
    if (head.type === 'SOA') this.#leaveOutSoa(owner, head, line);
    else if (isDnssecType(head.type)) this.#leaveOutDnssec(owner, head, line);
    else if (ADDRESS_TYPES.includes(head.type) && !isWithin(owner, this.#zone)) {
      this.#scope.ttlSeconds(head, line);
      this.#outsideAddresses.push({ line, owner });
    } else this.#addRecord(owner, head, line);
  }

  /** An outside address that no record points at is more likely a misplaced dot, and is refused. */
  #leaveOutGlue(): void {
    for (const { line, owner } of this.#outsideAddresses) {
      if (this.#outsideTargets.has(owner)) {
        this.#report.notice(line, 'glue outside the zone is left out, as BIND ignores it');
      } else if (!this.#report.full) {
        this.#report.attempt(line, () => relativeName(owner, this.#zone));
      }
    }
  }

  #leaveOutSoa(owner: string, head: Head, line: number): void {
    if (owner !== this.#zone) {
      throw new DnsError(`the SOA record is for ${quote(`${owner}.`)}, not for ${this.#zone}`);
    }
    // A misplaced parenthesis can swallow the records that follow.
    if (head.value.length !== SOA_FIELDS && head.value[0]?.text !== '\\#') {
      throw new DnsError(`the SOA record has ${head.value.length} fields, not ${SOA_FIELDS}`);
    }
    this.#scope.ttlSeconds(head, line);
    const serial = head.value.length === SOA_FIELDS ? head.value[2]?.text : undefined;
    if (/^\d+$/.test(serial ?? '') && Number(serial) <= LIMITS.highestImportedSerial)
      this.#serial = Number(serial);
    const which =
      this.#serial === undefined ? ', whose serial cannot be made higher than this one' : '';
    this.#noteOfOthers(line, `the SOA record is left out; Tidemark makes its own${which}`);
  }

  #leaveOutDnssec(owner: string, head: Head, line: number): void {
    relativeName(owner, this.#zone);
    this.#scope.ttlSeconds(head, line);
    this.#report.notice(line, `DNSSEC records are left out; ${this.#signing.instead}`);
    this.#firstDnssec ??= { line, type: head.type };
    this.#signing.see(head);
  }

  #checkSigning(): void {
    const { missing } = this.#signing;
    if (!this.#firstDnssec || this.#unsigned || !missing) return;
    const { line, type } = this.#firstDnssec;
    this.#report.problem(
      line,
      `the zone is signed (${type}), and serving it without ${missing} breaks the domain: use \`dnssec import\` first, or remove its DS record at the registrar and import with --unsigned`,
    );
  }

  #addRecord(owner: string, head: Head, line: number): void {
    const type = normaliseType(head.type);
    const name = relativeName(owner, this.#zone);
    const ttl = this.#scope.ttlSeconds(head, line);
    const fields = new Fields(head.value, (written) => this.#resolveTarget(written, line));
    const value = type === 'TXT' ? readTxt(fields) : readValue(type, fields).text;
    for (const notice of fields.notices) this.#report.notice(line, notice);
    if (name === APEX && type === 'NS' && value === PLACEHOLDER_SERVER) {
      this.#noteOfOthers(line, "the export's placeholder NS record is left out");
      return;
    }
    if (name === APEX && type === 'NS') this.#noteOfOthers(line, KEPT_APEX_SERVERS);
    this.#scope.handDownTtl(this.#collector.add({ line, name, type, ttl, value }), head);
  }

  #noteOfOthers(line: number, notice: string): void {
    if (!this.#marks.isOwnExport) this.#report.notice(line, notice);
  }

  #resolveTarget(written: string, line: number): string {
    const target = this.#scope.resolve(written, line);
    if (!isWithin(target, this.#zone)) this.#outsideTargets.add(target);
    const suffix = `.${this.#zone}`;
    const mayLackDot = written.includes('.') && !written.endsWith('.');
    if (mayLackDot && target.endsWith(suffix) && target !== written.toLowerCase()) {
      this.#dottedRelativeTargets.push({ line, name: target.slice(0, -suffix.length) });
    }
    return target;
  }
}

/** `parseZoneFile` in short steps, between which a server can answer other requests. */
export function parseZoneFileInSteps(
  bytes: Uint8Array,
  zone: string,
  options: ParseOptions,
): Generator<void, ParsedZoneFile> {
  return new ZoneFileReader(zone, options).read(bytes);
}

/** Reads a whole zone file into normalised, checked, sorted sets, or throws `ZoneFileError`. */
export function parseZoneFile(
  bytes: Uint8Array,
  zone: string,
  options: ParseOptions,
): ParsedZoneFile {
  const steps = parseZoneFileInSteps(bytes, zone, options);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
