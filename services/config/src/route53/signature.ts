import { createHmac, hash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { Route53Error } from './errors.ts';

// AWS Signature Version 4, in the Authorization header. AWS's libraries sign, and none verifies.

const ALGORITHM = 'AWS4-HMAC-SHA256';
const AUTHORIZATION = new RegExp(
  String.raw`^${ALGORITHM} +Credential=(\w{1,128})/(\d{8}/[\w-]*/\w+/aws4_request), *SignedHeaders=([\w;-]+), *Signature=([0-9a-f]{64})$`,
);
const TIME = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)Z$/;
const LIFE_MINUTES = 5;

export interface Signature {
  keyId: string;
  /** The day, the region and the service. */
  scope: string;
  time: string;
  signedHeaders: string;
  value: string;
}

function checkFresh(time: string): void {
  const signedAtMs = TIME.test(time) ? Date.parse(time.replace(TIME, '$1-$2-$3T$4:$5:$6Z')) : NaN;
  if (Number.isNaN(signedAtMs))
    throw new Route53Error('IncompleteSignature', 'X-Amz-Date must be like 20270104T120000Z.');
  if (Math.abs(Date.now() - signedAtMs) <= LIFE_MINUTES * 60_000) return;
  const detail = `Signature expired: ${time} is more than ${LIFE_MINUTES} minutes from the server's time, ${new Date().toISOString()}.`;
  throw new Route53Error('SignatureDoesNotMatch', detail);
}

/** All that can be checked without the secret or the body. Any region will do. */
export function readSignature({ headers }: IncomingMessage, service: string): Signature {
  if (!headers.authorization?.startsWith(ALGORITHM)) {
    const detail = 'Sign the request with the key of a token that was made with --signing.';
    throw new Route53Error('MissingAuthenticationToken', detail);
  }
  const [, keyId, scope = '', signedHeaders = '', value = ''] =
    AUTHORIZATION.exec(headers.authorization) ?? [];
  const names = signedHeaders.split(';');
  // A repeated name would have its header read again and again.
  if (!keyId || !names.includes('host') || new Set(names).size < names.length) {
    const detail =
      'Authorization must have a Credential, SignedHeaders with host and no repeat, and a Signature.';
    throw new Route53Error('IncompleteSignature', detail);
  }
  const time = String(headers['x-amz-date']);
  checkFresh(time);
  const [day = '', , scopedService] = scope.split('/');
  if (!time.startsWith(day) || scopedService !== service) {
    const detail = `The credential must be scoped to the day of X-Amz-Date, and to the service ${service}.`;
    throw new Route53Error('SignatureDoesNotMatch', detail);
  }
  return { keyId, scope, time, signedHeaders, value };
}

function encode(text: string): string {
  const percentEncode = (mark: string): string =>
    `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(text).replace(/[!'()*]/g, percentEncode);
}

/** In the order in which they are signed, so that no other order has another meaning. */
export function queryOf({ url = '' }: IncomingMessage): [name: string, value: string][] {
  const [, query = ''] = /\?(.*)/.exec(url) ?? [];
  const sortKey = (pair: string[]): string => pair.map(encode).join(' ');
  return [...new URLSearchParams(query)].sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
}

function canonicalRequest(
  request: IncomingMessage,
  signedHeaders: string,
  body: Uint8Array,
): string {
  const [path = ''] = (request.url ?? '').split('?');
  const query = queryOf(request).map((pair) => pair.map(encode).join('='));
  const sent = new Map(Object.entries(request.headersDistinct));
  const headers = signedHeaders.split(';').map((name) => {
    const values = (sent.get(name) ?? []).map((value) => value.replace(/\s+/g, ' '));
    return `${name}:${values.join(',')}\n`;
  });
  return [
    request.method,
    path.split('/').map(encode).join('/'),
    query.join('&'),
    headers.join(''),
    signedHeaders,
    // Never the hash that the request claims.
    hash('sha256', body),
  ].join('\n');
}

export function isSignedWith(
  secret: string,
  { scope, time, signedHeaders, value }: Signature,
  request: IncomingMessage,
  body: Uint8Array,
): boolean {
  const requestHash = hash('sha256', canonicalRequest(request, signedHeaders, body));
  const toSign = [ALGORITHM, time, scope, requestHash].join('\n');
  let key = Buffer.from(`AWS4${secret}`);
  for (const part of scope.split('/')) key = createHmac('sha256', key).update(part).digest();
  return timingSafeEqual(
    createHmac('sha256', key).update(toSign).digest(),
    Buffer.from(value, 'hex'),
  );
}
