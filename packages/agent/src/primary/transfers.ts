import {
  CLASS,
  isLaterSerial,
  OPCODE,
  RCODE,
  type Signature,
  serialAmong,
  splitIntoMessages,
  type TsigFault,
  type TsigKey,
  TYPE,
} from '@tidemark/dns';
import type { DnsHandler, DnsRequest, Reply } from '@tidemark/dns-transport';
import type { AgentLogger } from '../logger.ts';
import { messageOf } from '../system/errors.ts';
import type { Publisher } from './publisher.ts';

const WARN_EVERY_MS = 10_000;
const SERVED_TYPES: number[] = [TYPE.SOA, TYPE.AXFR, TYPE.IXFR];

export interface KeyHolder {
  key: TsigKey;
  /** The secondary's own. It may fetch from another. */
  host: string;
  publisher: Publisher;
}

/** Answers a secondary's signed SOA queries and transfers, from its own zones, and nothing else. */
export class TransferHandler implements DnsHandler<KeyHolder> {
  readonly #byKeyName: Map<string, KeyHolder>;
  readonly #logger: AgentLogger;
  #warnAtMs = 0;

  constructor(holders: KeyHolder[], logger: AgentLogger) {
    this.#byKeyName = new Map(holders.map((holder) => [holder.key.name, holder]));
    this.#logger = logger;
  }

  async findSigner({ keyName }: Signature): Promise<KeyHolder | null> {
    return this.#byKeyName.get(keyName) ?? null;
  }

  onBadSignature({ address, message }: DnsRequest, fault: TsigFault): undefined {
    this.#warn(
      { address, key: message.signature?.keyName, fault },
      'refused a request for its signature',
    );
  }

  async *answer(
    { address, message, question, transport }: DnsRequest,
    holder: KeyHolder | null,
  ): AsyncGenerator<Reply> {
    const isServed =
      message.opcode === OPCODE.query &&
      question.class === CLASS.internet &&
      SERVED_TYPES.includes(question.type);
    const zone = isServed && holder?.publisher.find(question.name);
    if (!holder || !zone || (question.type === TYPE.AXFR && transport === 'udp')) {
      const isStarting = isServed && holder?.publisher.catalog === null;
      yield { rcode: isStarting ? RCODE.SERVFAIL : RCODE.REFUSED };
      return;
    }
    const held = question.type === TYPE.IXFR ? serialAmong(message.authorities, zone.name) : null;
    const hasNoNews = held !== null && !isLaterSerial(zone.state.serial, held);
    // To an IXFR over UDP, the SOA alone means "ask over TCP".
    if (question.type === TYPE.SOA || hasNoNews || transport === 'udp') {
      yield { isAuthoritative: true, answers: zone.soa };
      return;
    }
    const records = holder.publisher.transfer(zone, held, address === holder.host);
    for (const answers of splitIntoMessages(records)) yield { isAuthoritative: true, answers };
  }

  readonly replyTo = (error: unknown): Reply => {
    this.#warn({ reason: messageOf(error) }, 'cannot answer a secondary');
    return { rcode: RCODE.SERVFAIL };
  };

  #warn(fields: object, text: string): void {
    if (performance.now() < this.#warnAtMs) return;
    this.#warnAtMs = performance.now() + WARN_EVERY_MS;
    this.#logger.warn(fields, text);
  }
}
