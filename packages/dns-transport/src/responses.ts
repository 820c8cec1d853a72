import {
  DnsError,
  decodeMessage,
  encodeMessage,
  HEADER_BYTES,
  type Message,
  type Question,
  RCODE,
  type ReceivedMessage,
  type Signature,
  TsigExchange,
  type TsigFault,
  type TsigKey,
  withTsigError,
} from '@tidemark/dns';
import { nowSeconds } from './keys.ts';

const PLAIN_UDP_BYTES = 512;
/** It passes nearly every network in one piece. */
const EDNS_UDP_BYTES = 1232;
/** Room for a signature with a key's name of usual length. */
const SIGNATURE_BYTES = 200;
const ERROR_TEXT_CHARACTERS = 200;

export interface Peer {
  address: string;
  transport: 'udp' | 'tcp';
  /** Aborts when nobody can hear the answer any more. */
  signal: AbortSignal;
}

export interface DnsRequest extends Peer {
  message: ReceivedMessage;
  question: Question;
}

export type Reply = Partial<
  Pick<Message, 'rcode' | 'isAuthoritative' | 'answers' | 'authorities'>
> & {
  /** For a client that speaks EDNS. */
  errorText?: string;
};

export interface DnsHandler<Signer extends { key: TsigKey }> {
  /** Null for a key that is not known. */
  findSigner(signature: Signature): Promise<Signer | null>;
  /** Told of a signature that does not hold. What it returns is the refusal's text. */
  onBadSignature(request: DnsRequest, fault: TsigFault): string | undefined;
  /** `signer` has been verified, and is null for an unsigned request. Only a transfer has several replies. */
  answer(request: DnsRequest, signer: Signer | null): AsyncIterable<Reply>;
  /** The reply to anything that the others throw. */
  replyTo(error: unknown): Reply;
}

function encodeReply(
  { message, transport }: DnsRequest,
  { errorText, ...reply }: Reply,
): Uint8Array {
  const { id, opcode, questions, wantsRecursion, edns, signature } = message;
  // A cut could split a character.
  const text = errorText && [...errorText].slice(0, ERROR_TEXT_CHARACTERS).join('');
  const ownEdns = edns && { udpBytes: EDNS_UDP_BYTES, version: 0, errorText: text };
  const response = {
    id,
    opcode,
    questions,
    wantsRecursion,
    isResponse: true,
    edns: ownEdns,
    ...reply,
  };
  const bytes = encodeMessage(response);
  const udpBytes = Math.min(Math.max(edns?.udpBytes ?? 0, PLAIN_UDP_BYTES), EDNS_UDP_BYTES);
  if (transport === 'tcp' || bytes.length + (signature ? SIGNATURE_BYTES : 0) <= udpBytes)
    return bytes;
  return encodeMessage({ ...response, isTruncated: true, answers: [], authorities: [] });
}

async function* answerRequest<Signer extends { key: TsigKey }>(
  handler: DnsHandler<Signer>,
  request: DnsRequest,
  bytes: Uint8Array,
): AsyncGenerator<Uint8Array> {
  const { message } = request;
  const { signature } = message;
  let exchange: TsigExchange | null = null;
  const toBytes = (reply: Reply): Uint8Array => {
    const response = encodeReply(request, reply);
    return exchange?.sign(response, nowSeconds()) ?? response;
  };
  try {
    const signer = signature ? await handler.findSigner(signature) : null;
    if (signature) {
      const claimed = signer && new TsigExchange(signer.key);
      const fault = claimed ? claimed.verify(bytes, message, nowSeconds()) : 'BADKEY';
      if (fault) {
        const refusal = encodeReply(request, {
          rcode: RCODE.NOTAUTH,
          errorText: handler.onBadSignature(request, fault),
        });
        yield claimed && fault === 'BADTIME'
          ? claimed.sign(refusal, nowSeconds(), signature)
          : withTsigError(refusal, signature, fault);
        return;
      }
      exchange = claimed;
    }
    if (message.edns?.version) yield toBytes({ rcode: RCODE.BADVERS });
    else for await (const reply of handler.answer(request, signer)) yield toBytes(reply);
  } catch (error) {
    yield toBytes(handler.replyTo(error));
  }
}

function decodeOrNull(bytes: Uint8Array): ReceivedMessage | null {
  try {
    return decodeMessage(bytes);
  } catch (error) {
    if (error instanceof DnsError) return null;
    throw error;
  }
}

/** The messages that answer one that was received. */
export async function* responsesTo<Signer extends { key: TsigKey }>(
  handler: DnsHandler<Signer>,
  bytes: Uint8Array,
  peer: Peer,
): AsyncGenerator<Uint8Array> {
  if (bytes.length < HEADER_BYTES) return;
  // Without its counts, the header can be read whatever follows it.
  const header = new Uint8Array(HEADER_BYTES);
  header.set(bytes.subarray(0, 4));
  const { id, opcode, isResponse } = decodeMessage(header);
  // Two servers could otherwise answer each other for ever.
  if (isResponse) return;

  const message = decodeOrNull(bytes);
  const [question, ...others] = message?.questions ?? [];
  if (message && question && others.length === 0)
    yield* answerRequest(handler, { ...peer, message, question }, bytes);
  else yield encodeMessage({ id, opcode, isResponse: true, rcode: RCODE.FORMERR });
}
