import type { Entry } from './entries.ts';
import type { Head } from './head.ts';
import { EXPORT_MARK } from './render.ts';
import type { Report } from './report.ts';

const TO_IMPORT_PROXIED =
  'Point it at your edges and remove the tag, or import with --publish-proxied (publish_proxied=true)';

/** dig opens its output with its command line. With `+onesoa` it leaves the second SOA out. */
function announcesClosingSoa(comment: string): boolean {
  const isTransfer = comment.startsWith(' <<>> DiG ') && /\baxfr\b/i.test(comment);
  return isTransfer && !comment.includes('+onesoa');
}

/** Reads what the tool that wrote the file says outside the records themselves. */
export class ExporterMarks {
  /** An export of ours has an SOA and name servers only so that other servers can load it. */
  isOwnExport = false;
  readonly #report: Report;
  readonly #publishesProxied: boolean;
  #expectsClosingSoa = false;
  #soaCount = 0;
  #lastRecordLine = 1;

  constructor(report: Report, publishesProxied: boolean) {
    this.#publishesProxied = publishesProxied;
    this.#report = report;
  }

  seeComments({ line, comments }: Entry): void {
    for (const { text } of comments) {
      this.isOwnExport ||= text.trimEnd().endsWith(EXPORT_MARK);
      this.#expectsClosingSoa ||= announcesClosingSoa(text);
      if (text.startsWith(' Transfer failed')) {
        this.#report.problem(line, 'dig says that the zone transfer failed');
      }
      if (!text.includes('cf_tags=')) continue;
      if (text.includes('cf-proxied:true')) this.#seeProxied(line);
      if (text.includes('cf-flatten-cname')) {
        this.#report.notice(line, 'Cloudflare flattened this CNAME; edges answer with the CNAME');
      }
    }
  }

  #seeProxied(line: number): void {
    const warning =
      'Cloudflare proxied this record; edges answer with its value, which makes that public';
    if (this.#publishesProxied) this.#report.notice(line, warning);
    else this.#report.problem(line, `${warning}. ${TO_IMPORT_PROXIED}`);
  }

  seeRecord({ type, ttlSeconds, value }: Head, { line, comments }: Entry): void {
    this.#lastRecordLine = line;
    if (type === 'SOA') this.#soaCount += 1;
    if (ttlSeconds === 1) {
      this.#report.notice(
        line,
        'a TTL of 1 second is kept; if it is Cloudflare\'s "automatic", change it to 300',
      );
    }
    if (type === 'TXT' && value.at(-1)?.kind === 'word' && comments.at(-1)?.attached) {
      this.#report.notice(
        line,
        'a TXT value without quotes ends at its ";", which starts a comment',
      );
    }
  }

  /** A transfer ends with its SOA again. Importing part of one would delete the rest of the zone. */
  checkComplete(): void {
    if (this.#expectsClosingSoa && this.#soaCount === 1) {
      this.#report.problem(
        this.#lastRecordLine,
        'the zone transfer is cut short: it does not end with the SOA record',
      );
    }
  }
}
