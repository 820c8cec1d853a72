import { type Endpoint, LIMITS } from '@tidemark/contracts';
import {
  CLASS,
  OPCODE,
  RCODE,
  type ResourceRecord,
  type Signature,
  splitIntoMessages,
  type TsigFault,
  type TsigKey,
  TYPE,
} from '@tidemark/dns';
import {
  type DnsHandler,
  type DnsRequest,
  DnsServer,
  isTsigAlgorithm,
  type Peer,
  type Reply,
  responsesTo,
  tsigKey,
} from '@tidemark/dns-transport';
import { OpenLimit, RateLimit } from '@tidemark/http';
import {
  type Caller,
  canSeeOrg,
  canSeeZone,
  type Logger,
  SettingsError,
  warnOnceAMinute,
} from '@tidemark/runtime';
import type { Parts } from '../parts.ts';
import type { Signer, Signers } from '../tokens/store.ts';
import { findOwningZone, type ZoneRow } from '../zones/zone-store.ts';
import { answerQuery, readTransfer } from './queries.ts';
import { Refusal, refusalOf } from './refusal.ts';
import { answerUpdate } from './updates.ts';

/** Strangers take their turns as two more organisations, so that a flood of them slows no real one. */
const STRANGERS = { keys: 'DNS keys', queries: 'DNS queries' };

const FAULTS: Record<TsigFault, string> = {
  BADKEY:
    'The key is unknown, deleted or expired. Its name is the key id of a token made with --signing.',
  BADSIG: 'The signature does not match. Check the secret.',
  BADTIME: "The client's clock is more than 5 minutes from the server's.",
};
const WRONG_ALGORITHM =
  'Use HMAC-SHA256: dns_rfc2136_algorithm = HMAC-SHA256 for certbot, or tsigAlgorithm: HMACSHA256 for cert-manager.';

interface KeyHolder extends Signer {
  key: TsigKey;
}

/** Updates by RFC 2136, and the queries and transfers that their clients make. */
class UpdateHandler implements DnsHandler<KeyHolder> {
  readonly #parts: Parts;
  readonly #signers: Signers;
  readonly #logger: Logger;
  readonly #transfers = new OpenLimit(
    LIMITS.transfersPerOrg,
    'transfers under way for this organisation',
  );
  /** Each takes one of the places for datagrams or connections that all share. */
  readonly #updates = new OpenLimit(
    LIMITS.openUpdatesPerOrg,
    'updates under way for this organisation',
  );
  /** Keys that have signed well, so that they need not queue behind made-up ones. */
  readonly #orgsByKeyName = new Map<string, string | null>();

  constructor(parts: Parts, signers: Signers, logger: Logger) {
    this.#parts = parts;
    this.#signers = signers;
    this.#logger = logger;
  }

  async findSigner({ keyName, algorithm }: Signature): Promise<KeyHolder | null> {
    if (!isTsigAlgorithm(algorithm)) return null;
    const { admission, keyring } = this.#parts;
    const queue = `${STRANGERS.keys} ${this.#orgsByKeyName.get(keyName) ?? ''}`;
    const signer = await admission.inTurn(queue, () => this.#signers.find(keyName.toUpperCase()));
    if (!signer) this.#orgsByKeyName.delete(keyName);
    return (
      signer && {
        ...signer,
        key: tsigKey(keyName, algorithm, keyring.decrypt(signer.encryptedSecret)),
      }
    );
  }

  onBadSignature({ message }: DnsRequest, fault: TsigFault): string {
    const text = isTsigAlgorithm(message.signature?.algorithm ?? '')
      ? FAULTS[fault]
      : WRONG_ALGORITHM;
    // Few clients show the text, so the operator gets it too.
    warnOnceAMinute(this.#logger, `refused a DNS request. ${text}`);
    return text;
  }

  async *answer(request: DnsRequest, signer: KeyHolder | null): AsyncGenerator<Reply> {
    const { admission, api, database, settings } = this.#parts;
    const { message, question } = request;
    const isUpdate = message.opcode === OPCODE.update;
    if (!isUpdate && message.opcode !== OPCODE.query)
      throw new Refusal('NOTIMP', 'Only queries and updates are served.');
    if (!signer && (isUpdate || question.type !== TYPE.SOA)) {
      // With no text, so that it is no larger than the request.
      yield { rcode: RCODE.REFUSED };
      return;
    }
    if (signer) {
      this.#orgsByKeyName.set(signer.key.name, signer.caller.orgId);
      api.gate.admit(signer.caller, { access: isUpdate ? 'write' : 'read' });
      this.#signers.uses.note(signer.caller);
    }
    if (signer && isUpdate) {
      yield await this.#update(request, signer);
      return;
    }

    const owner = signer?.caller.orgId ?? STRANGERS.queries;
    const zone = await admission.inTurn(owner, () => this.#findZone(request, signer?.caller));
    if (signer && (question.type === TYPE.AXFR || question.type === TYPE.IXFR))
      yield* this.#transfer(request, signer.caller, zone);
    else yield await admission.inTurn(owner, () => answerQuery(database, settings, zone, question));
  }

  replyTo(error: unknown): Reply {
    const refusal = refusalOf(error);
    if (!refusal) this.#logger.error({ err: error }, 'a DNS request failed');
    return refusal ?? { rcode: RCODE.SERVFAIL };
  }

  /** Logged like a request to the API, since a client shows little more than the code of a refusal. */
  async #update(request: DnsRequest, signer: KeyHolder): Promise<Reply> {
    const reply = await this.#updates
      .during(signer.caller.orgId ?? '', () => answerUpdate(this.#parts, signer, request))
      .catch((error) => this.replyTo(error));
    const { rcode = RCODE.NOERROR, errorText: refusal } = reply;
    this.#logger.info(
      { token_id: signer.caller.id, zone: request.question.name, rcode, refusal },
      'update',
    );
    return reply;
  }

  /** An SOA is for anyone. Another zone than the caller's looks the same as none. */
  async #findZone({ question }: DnsRequest, caller: Caller | undefined): Promise<ZoneRow> {
    const zone =
      question.class === CLASS.internet
        ? await findOwningZone(this.#parts.database, question.name)
        : undefined;
    const isOwn = zone && caller && canSeeOrg(caller, zone.org_id) && canSeeZone(caller, zone.name);
    if (zone && (isOwn || question.type === TYPE.SOA)) return zone;
    throw new Refusal('REFUSED', 'No such zone.');
  }

  async *#transfer(
    { question, transport }: DnsRequest,
    caller: Caller,
    zone: ZoneRow,
  ): AsyncGenerator<Reply> {
    const { admission, database, settings } = this.#parts;
    if (question.name !== zone.name) throw new Refusal('NOTAUTH', 'No such zone.');
    if (transport === 'udp') throw new Refusal('NOTIMP', 'A transfer needs TCP.');
    const release = this.#transfers.open(zone.org_id);
    try {
      // All is read before any is sent, since external-dns would take half a transfer for the zone.
      const records: ResourceRecord[] = [];
      for await (const batch of admission.inTurns(caller, readTransfer(database, settings, zone)))
        records.push(...batch);
      for (const answers of splitIntoMessages(records)) yield { isAuthoritative: true, answers };
    } finally {
      release();
    }
  }
}

export function listenForUpdates(
  endpoint: Endpoint,
  parts: Parts,
  signers: Signers,
  logger: Logger,
): Promise<DnsServer> {
  const handler = new UpdateHandler(parts, signers, logger);
  const requests = new RateLimit(
    LIMITS.dnsRequestsPerAddressAndSecond,
    1000,
    'DNS requests a second',
  );

  async function* respond(bytes: Uint8Array, peer: Peer): AsyncGenerator<Uint8Array> {
    // A datagram's sender can be forged, so it must not use up what the real one has over TCP.
    if (requests.allows(`${peer.transport} ${peer.address}`))
      yield* responsesTo(handler, bytes, peer);
  }
  return DnsServer.listen(endpoint, respond, (error) =>
    warnOnceAMinute(logger, 'cannot answer over DNS', error),
  ).catch((error) => {
    throw new SettingsError(`TIDEMARK_DNS_LISTEN: cannot listen there: ${error.message}`);
  });
}
