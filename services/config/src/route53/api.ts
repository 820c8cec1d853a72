import { finished } from 'node:stream';
import { LIMITS, type PathParameter, type Route } from '@tidemark/contracts';
import {
  isLarge,
  logWhenClosed,
  OpenLimit,
  problemOf,
  STALLED_UPLOAD_MS,
  validate,
} from '@tidemark/http';
import type { Caller } from '@tidemark/runtime';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type * as z from 'zod';
import type { Parts } from '../parts.ts';
import type { Signer, Signers } from '../tokens/store.ts';
import type { Idempotency } from '../zones/change.ts';
import { Route53Error, toRoute53Error } from './errors.ts';
import { isSignedWith, queryOf, readSignature, type Signature } from './signature.ts';
import { readXml, writeXml, type Xml } from './xml.ts';

export const ROOT = '/2013-04-01';
const NAMESPACES = {
  route53: 'https://route53.amazonaws.com/doc/2013-04-01/',
  sts: 'https://sts.amazonaws.com/doc/2011-06-15/',
};

/** Its `summary` is AWS's name for it. */
export interface Operation extends Route {
  service?: keyof typeof NAMESPACES;
}

type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

export interface SignedCall<Given extends Operation = Operation> {
  caller: Caller;
  params: Record<PathParameter<Given['path']>, string>;
  query: Parsed<Given['query']>;
  body: Parsed<Given['body']>;
  rawBody: Uint8Array;
  idempotency: Idempotency | undefined;
  reply: FastifyReply;
  endTurn(): void;
}

function sendXml(reply: FastifyReply, status: number, xml: string): FastifyReply {
  const headers = {
    'content-type': 'text/xml',
    'cache-control': 'no-store',
    'x-amzn-requestid': reply.request.id,
  };
  return reply.code(status).headers(headers).send(xml);
}

function sendError(failure: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const { status, code, message } =
    failure instanceof Route53Error ? failure : toRoute53Error(problemOf(failure, request));
  const error = { Type: status < 500 ? 'Sender' : 'Receiver', Code: code, Message: message };
  const content = { Error: error, RequestId: request.id };
  // Were we to close with a large body unread, the sender would see a reset and not the error.
  reply.removeHeader('connection');
  sendXml(reply, status, writeXml('ErrorResponse', NAMESPACES.route53, content));
}

/** An SDK gives all its attempts one id, and the ingress gives one to those that it makes. */
function idempotencyOf(request: FastifyRequest, content: Uint8Array): Idempotency | undefined {
  const key = request.headers['amz-sdk-invocation-id'] ?? request.headers['idempotency-key'];
  if (typeof key !== 'string' || key === '' || key.length > LIMITS.idempotencyKeyLength)
    return undefined;
  return { key, summary: `${request.method} ${request.url}`, content };
}

/** What `Api` is to our own routes, for requests that are signed and in XML. */
export class Route53Api {
  readonly #parts: Parts;
  readonly #signers: Signers;
  readonly #uploads: OpenLimit;

  constructor(parts: Parts, signers: Signers) {
    this.#parts = parts;
    this.#signers = signers;
    this.#uploads = new OpenLimit(
      parts.settings.openRequestsPerOrg,
      'large requests under way with this key',
    );
    parts.api.app.decorateRequest('signed', null);
  }

  route<const Given extends Operation>(
    operation: Given,
    handler: (call: SignedCall<Given>) => Promise<Xml>,
  ): void {
    const { api, admission } = this.#parts;
    const { method, path, summary, service = 'route53', bodyLimitBytes } = operation;
    api.app.route({
      method,
      url: path,
      bodyLimit: bodyLimitBytes,
      errorHandler: sendError,
      // Before the body is read, so that it takes a key id to make us buffer one.
      onRequest: async (request, reply) => {
        logWhenClosed(request, reply);
        const signature = readSignature(request.raw, service);
        request.setDecorator('signed', { signature, signer: await this.#find(request, signature) });
        // A turn comes only after the signature, which needs the body. So this bounds the memory that bodies take.
        if (isLarge(request.raw, operation))
          finished(reply.raw, this.#uploads.open(signature.keyId));
        request.socket.setTimeout(STALLED_UPLOAD_MS);
      },
      handler: async (request, reply) => {
        request.socket.setTimeout(0);
        const rawBody = request.body instanceof Uint8Array ? request.body : new Uint8Array();
        // A key id is no secret, so nothing is counted against its token before this.
        const caller = this.#verify(request, rawBody);
        api.gate.admit(caller, operation);
        const endTurn = await admission.admit(caller, request.raw, operation);
        try {
          const { query, body } = operation;
          const call = {
            caller,
            params: request.params,
            query: query && validate(query, Object.fromEntries(queryOf(request.raw)), 'query'),
            body: body && validate(body, readXml(rawBody), 'body'),
            rawBody,
            idempotency: idempotencyOf(request, rawBody),
            reply,
            endTurn,
          };
          const answer = await handler(call as SignedCall<Given>);
          const xml = writeXml(`${summary}Response`, NAMESPACES[service], answer);
          return sendXml(reply, operation.status ?? 200, xml);
        } finally {
          endTurn();
        }
      },
    });
  }

  async #find(request: FastifyRequest, { keyId }: Signature): Promise<Signer> {
    const signer = await this.#signers.find(keyId);
    if (signer) return signer;
    this.#parts.api.gate.countFailedSignIn(request.raw);
    throw new Route53Error(
      'InvalidClientTokenId',
      'The access key is unknown, deleted or expired.',
    );
  }

  #verify(request: FastifyRequest, body: Uint8Array): Caller {
    const { api, keyring } = this.#parts;
    const { signature, signer } = request.getDecorator<{ signature: Signature; signer: Signer }>(
      'signed',
    );
    if (!isSignedWith(keyring.decrypt(signer.encryptedSecret), signature, request.raw, body)) {
      api.gate.countFailedSignIn(request.raw);
      const detail =
        'The signature does not match. Check the secret key, and that no proxy changes the Host header or the path.';
      throw new Route53Error('SignatureDoesNotMatch', detail);
    }
    request.setDecorator('caller', signer.caller);
    this.#signers.uses.note(signer.caller);
    return { ...signer.caller, requestId: request.id };
  }
}
