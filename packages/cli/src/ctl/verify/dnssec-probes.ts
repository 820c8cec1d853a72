import type { Endpoint } from '@tidemark/contracts';
import { describeRcode, type Message, type Question, RCODE, typeCodeOf } from '@tidemark/dns';
import { askOverTcp, nowSeconds, questionFor, WITH_SIGNATURES } from '@tidemark/dns-transport';
import { findAnswerFault } from '@tidemark/dnssec';

export const VALID = 'valid';

/** Validates one edge's answers as a resolver would, with the zone's keys in place of the parent's DS. */
export class EdgeValidator {
  readonly #zone: string;
  readonly #trusted: Uint8Array[];
  readonly #timeoutMs: number;
  /** Those that the edge has, once they are validated. */
  #dnskeys: Uint8Array[] = [];

  constructor(zone: string, dnskeys: string[], timeoutMs: number) {
    this.#zone = zone;
    this.#trusted = dnskeys.map((key) => Buffer.from(key, 'base64'));
    this.#timeoutMs = timeoutMs;
  }

  /** The keys come first. The last is answered with a denial, or from a wildcard. */
  get ownQuestions(): [label: string, Question][] {
    return [
      ['@/DNSKEY', questionFor(this.#zone, 'DNSKEY')],
      ['@/SOA', questionFor(this.#zone, 'SOA')],
      ['a missing name', questionFor(`tidemark-verify.${this.#zone}`, 'TXT')],
    ];
  }

  /** `VALID`, or the fault. */
  async ask(endpoint: Endpoint, question: Question): Promise<string> {
    const response = await askOverTcp(endpoint, question, this.#timeoutMs, WITH_SIGNATURES);
    const { rcode, answers } = response;
    if (rcode !== RCODE.NOERROR && rcode !== RCODE.NXDOMAIN) return describeRcode(rcode);
    if (question.type !== typeCodeOf('DNSKEY'))
      return this.#judge(response, question, this.#dnskeys);
    this.#dnskeys = answers.filter(({ type }) => type === question.type).map(({ data }) => data);
    return this.#dnskeys.length > 0
      ? this.#judge(response, question, this.#trusted)
      : 'the zone is not signed';
  }

  #judge(response: Message, question: Question, dnskeys: Uint8Array[]): string {
    const trust = { zone: this.#zone, dnskeys, nowSeconds: nowSeconds() };
    return findAnswerFault(response, question, trust) ?? VALID;
  }
}
