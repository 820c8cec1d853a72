import { createHash, randomUUID, webcrypto } from 'node:crypto';
import type { Resolver } from 'node:dns/promises';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { text } from 'node:stream/consumers';
import { party, sign } from '../certificates/chains.ts';

const x509 = createRequire(new URL('../../services/config/', import.meta.url))('@peculiar/x509');
const [NONCES_PER_SECOND, NONCE_BURST] = [20, 10];
const DAY_MS = 86_400_000;

const decode = (encoded: string) => encoded && JSON.parse(Buffer.from(encoded, 'base64url'));
const digestOf = (input: string) => createHash('sha256').update(input).digest('base64url');

class Problem extends Error {
  constructor(
    readonly status: number,
    readonly type: string,
    detail: string,
    readonly subproblems?: object[],
  ) {
    super(detail);
  }
}

/**
 * An ACME server with the habits of public ones: Let's Encrypt's limit on nonces and its refusals of
 * names, ZeroSSL's failed challenges that stay `processing`, and Google's binding keys that work once.
 * It checks no signature.
 */
export async function startStrictCa() {
  const root = await party('Strict CA');
  const rootPem = await sign(root, root);
  const objects = new Map();
  const nonces = new Set();
  const usedBindings = new Set();
  const bucket = { tokens: NONCE_BURST, atMs: performance.now() };
  const ca = {
    directory: '',
    rootPem,
    resolver: null as (() => Resolver) | null,
    /** Validation of these fails for their CAA records. */
    forbidden: new Set<string>(),
    /** Validation of these fails, and is left `processing`. */
    stalling: new Set<string>(),
    /** Validation of these never ends, and gives no reason. */
    silent: new Set<string>(),
    orders: [] as string[][],
    throttledCount: 0,
    ignoredCount: 0,
    accountRequests: 0,
    stop: () => void server.close().closeAllConnections(),
  };
  let base = '';
  let thumbprint = '';

  function store(kind: string, object) {
    const url = `${base}/${kind}/${randomUUID()}`;
    objects.set(url, object);
    return url;
  }

  function takeNonceTurn() {
    const nowMs = performance.now();
    const earned = ((nowMs - bucket.atMs) / 1000) * NONCES_PER_SECOND;
    Object.assign(bucket, { tokens: Math.min(NONCE_BURST, bucket.tokens + earned), atMs: nowMs });
    if (bucket.tokens >= 1) return void bucket.tokens--;
    ca.throttledCount += 1;
    throw new Problem(503, 'rateLimited', 'Service busy; retry later.');
  }

  function newAccount({ jwk }, { contact, externalAccountBinding: binding }) {
    ca.accountRequests += 1;
    if (binding) {
      const { kid } = decode(binding.protected);
      if (usedBindings.has(kid))
        throw new Problem(401, 'unauthorized', 'The binding key is used up');
      usedBindings.add(kid);
      if (!contact) throw new Problem(400, 'invalidContact', 'A contact is required');
    }
    const { crv, kty, x, y } = jwk;
    thumbprint = digestOf(JSON.stringify({ crv, kty, x, y }));
    return { status: 201, location: store('account', {}), body: { status: 'valid' } };
  }

  function newOrder({ identifiers }) {
    const names = identifiers.map(({ value }) => value);
    ca.orders.push(names);
    if (names.length > 100)
      throw new Problem(400, 'malformed', 'Order cannot contain more than 100 names');
    const bad = names.filter(
      (name) => /(^|\.)(?!xn)\w\w--/.test(name) || name.split('.').length > 10,
    );
    if (bad.length > 0) {
      const detailOf = (name) => `Cannot issue for "${name}": Domain name has an invalid label`;
      const subproblems = bad.map((value) => ({
        identifier: { type: 'dns', value },
        detail: detailOf(value),
      }));
      // As Boulder does, it lists them only if there are several.
      throw new Problem(
        400,
        'rejectedIdentifier',
        detailOf(bad[0]),
        bad.length > 1 ? subproblems : undefined,
      );
    }
    const authorizations = names.map((name) => {
      const identifier = { type: 'dns', value: name.replace('*.', '') };
      const authorization = {
        status: 'pending',
        identifier,
        wildcard: name.startsWith('*'),
        challenges: [],
      };
      const url = store('challenge', { name, authorization });
      authorization.challenges.push({
        type: 'dns-01',
        status: 'pending',
        token: randomUUID(),
        url,
      });
      return store('authorization', authorization);
    });
    const order = { status: 'pending', identifiers, authorizations, finalize: '' };
    order.finalize = store('finalize', order);
    return { status: 201, location: store('order', order), body: order };
  }

  async function lookUpTxt(name: string): Promise<string[]> {
    const [alias] = await ca
      .resolver()
      .resolveCname(name)
      .catch(() => []);
    return alias
      ? lookUpTxt(alias)
      : (
          await ca
            .resolver()
            .resolveTxt(name)
            .catch(() => [])
        ).flat();
  }

  async function validate({ name, authorization }) {
    const [challenge] = authorization.challenges;
    const values = await lookUpTxt(`_acme-challenge.${authorization.identifier.value}`);
    let detail = values.includes(digestOf(`${challenge.token}.${thumbprint}`))
      ? ''
      : 'No TXT record found';
    if (ca.forbidden.has(name)) detail = `CAA record for ${name} prevents issuance`;
    if (ca.silent.has(name)) {
      ca.ignoredCount += 1;
      return Object.assign(challenge, { status: 'processing' });
    }
    if (ca.stalling.has(name)) {
      return Object.assign(challenge, {
        status: 'processing',
        error: { detail: 'The lookup timed out' },
      });
    }
    authorization.status = detail ? 'invalid' : 'valid';
    return Object.assign(challenge, {
      status: authorization.status,
      ...(detail && { error: { detail } }),
    });
  }

  function refreshed(order) {
    const statuses = order.authorizations.map((url) => objects.get(url).status);
    if (statuses.some((status) => status !== 'valid' && status !== 'pending'))
      order.status = 'invalid';
    else if (order.status === 'pending' && !statuses.includes('pending')) order.status = 'ready';
    return order;
  }

  async function finalize(order, { csr }) {
    if (refreshed(order).status !== 'ready')
      throw new Problem(403, 'orderNotReady', 'It is not ready');
    const signingAlgorithm = { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-256' };
    const certificate = await x509.X509CertificateGenerator.create({
      subject: 'CN=site',
      issuer: `CN=${root.name}`,
      notBefore: new Date(Date.now() - 1000),
      notAfter: new Date(Date.now() + 20 * DAY_MS),
      signingAlgorithm,
      publicKey: new x509.Pkcs10CertificateRequest(Buffer.from(csr, 'base64url')).publicKey,
      signingKey: await webcrypto.subtle.importKey('pkcs8', root.pkcs8, signingAlgorithm, false, [
        'sign',
      ]),
      extensions: [new x509.SubjectAlternativeNameExtension(order.identifiers)],
    });
    const chain = `${certificate.toString('pem')}\n${rootPem}`;
    return Object.assign(order, { status: 'valid', certificate: store('certificate', chain) });
  }

  async function answer(path: string, sent: string) {
    if (path === '/directory') {
      return {
        body: Object.fromEntries(
          ['newNonce', 'newAccount', 'newOrder'].map((name) => [name, `${base}/${name}`]),
        ),
      };
    }
    if (path === '/newNonce') return { body: takeNonceTurn() };
    const jws = JSON.parse(sent);
    const [header, payload, object] = [
      decode(jws.protected),
      decode(jws.payload),
      objects.get(base + path),
    ];
    if (!nonces.delete(header.nonce)) throw new Problem(400, 'badNonce', 'The nonce is unknown');
    const kind = path.split('/')[1];
    if (kind === 'newAccount') return newAccount(header, payload);
    if (kind === 'newOrder') return newOrder(payload);
    if (kind === 'challenge') return { body: await validate(object) };
    if (kind === 'finalize') return { body: await finalize(object, payload) };
    if (kind === 'authorization') return { body: Object.assign(object, payload) };
    return { body: kind === 'order' ? refreshed(object) : object };
  }

  const server = createServer(async (request, response) => {
    const {
      status = 200,
      location,
      body,
    } = await answer(request.url, await text(request)).catch(
      ({ status = 500, type, message: detail, subproblems }) => ({
        status,
        body: { type: `urn:ietf:params:acme:error:${type}`, detail, subproblems },
      }),
    );
    const nonce = randomUUID();
    nonces.add(nonce);
    response.writeHead(status, { 'replay-nonce': nonce, ...(location && { location }) });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  base = `http://127.0.0.1:${server.address().port}`;
  ca.directory = `${base}/directory`;
  return ca;
}
