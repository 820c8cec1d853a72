import { createPrivateKey, type KeyObject, X509Certificate } from 'node:crypto';
import { invalid, type ProblemError } from '@tidemark/runtime';
import { type ChainFacts, factsOf } from './x509.ts';

// No message here may quote the input, which holds a private key.

const BLOCK = /-----BEGIN ([A-Z0-9 ]+)-----((?:[^-]|-(?!-))*)-----END \1-----/g;
const KEY_FORMATS = {
  'PRIVATE KEY': 'pkcs8',
  'RSA PRIVATE KEY': 'pkcs1',
  'EC PRIVATE KEY': 'sec1',
} as const;
const CURVES = ['prime256v1', 'secp384r1', 'secp521r1'];
const SHORTEST_RSA_BITS = 2048;
const MOST_CERTIFICATES = 20;

export interface CertificateAndKey extends ChainFacts {
  keyPem: string;
  notices: string[];
}

interface Block {
  label: string;
  text: string;
  bytes: Buffer;
}

function refuse(field: 'certificate' | 'key', message: string): ProblemError {
  return invalid([{ field, message }]);
}

/** Text around the blocks, line ends and indentation make no difference. */
function blocksIn(pem: string): Block[] {
  const spaced = pem.replace(/\s/g, ' ');
  return [...spaced.matchAll(BLOCK)].map(([, label = '', text = '']) => ({
    label,
    text,
    bytes: Buffer.from(text.replaceAll(' ', ''), 'base64'),
  }));
}

function readKey(pem: string): KeyObject {
  const keys = blocksIn(pem).filter(({ label }) => label.endsWith('PRIVATE KEY'));
  const [block] = keys;
  if (!block)
    throw refuse('key', 'has no whole PEM block that begins "-----BEGIN … PRIVATE KEY-----"');
  if (keys.length > 1) throw refuse('key', `holds ${keys.length} private keys; give only one`);
  if (`${block.label} ${block.text}`.match(/^ENCRYPTED|Proc-Type:/)) {
    throw refuse(
      'key',
      'is encrypted; remove its passphrase with: openssl pkey -in FILE -out plain.key',
    );
  }
  let key: KeyObject;
  try {
    const type = KEY_FORMATS[block.label as keyof typeof KEY_FORMATS];
    key = createPrivateKey({ key: block.bytes, format: 'der', type });
  } catch {
    throw refuse('key', 'is damaged, or is not an RSA or EC key in PKCS#1, PKCS#8 or SEC 1 form');
  }
  const { modulusLength = 0, namedCurve = '' } = key.asymmetricKeyDetails ?? {};
  const isRsa = key.asymmetricKeyType === 'rsa' && modulusLength >= SHORTEST_RSA_BITS;
  if (isRsa || CURVES.includes(namedCurve)) return key;
  throw refuse(
    'key',
    `must be RSA of at least ${SHORTEST_RSA_BITS} bits, or EC on P-256, P-384 or P-521`,
  );
}

function readCertificates(pem: string): X509Certificate[] {
  const blocks = blocksIn(pem).filter(({ label }) => label === 'CERTIFICATE');
  if (blocks.length === 0) {
    throw refuse('certificate', 'has no whole PEM block that begins "-----BEGIN CERTIFICATE-----"');
  }
  if (blocks.length < (pem.match(/BEGIN\sCERTIFICATE-/g)?.length ?? 0)) {
    throw refuse('certificate', 'has a certificate that is cut short');
  }
  if (blocks.length > MOST_CERTIFICATES) {
    throw refuse(
      'certificate',
      `holds ${blocks.length} certificates; give only the site's own chain`,
    );
  }
  return blocks.map(({ bytes }, place) => {
    try {
      return new X509Certificate(bytes);
    } catch {
      throw refuse('certificate', `its certificate number ${place + 1} is damaged`);
    }
  });
}

function isIssuedBy(certificate: X509Certificate, issuer: X509Certificate): boolean {
  return certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey);
}

function chainFrom(
  own: X509Certificate,
  given: X509Certificate[],
): [X509Certificate, ...X509Certificate[]] {
  const chain: [X509Certificate, ...X509Certificate[]] = [own];
  let last = own;
  for (;;) {
    const unused = given.filter((each) => !chain.some(({ raw }) => raw.equals(each.raw)));
    const issuer = unused.find((each) => isIssuedBy(last, each));
    if (!issuer) return chain;
    chain.push(issuer);
    last = issuer;
  }
}

/** Throws with the cause unless the key is for one of the certificates, and its chain is valid now. */
export function readCertificateAndKey(certificatePem: string, keyPem: string): CertificateAndKey {
  const given = readCertificates(certificatePem);
  const key = readKey(keyPem);
  const own = given.find((certificate) => certificate.checkPrivateKey(key));
  if (!own) throw refuse('key', 'does not match the certificate');

  const chain = chainFrom(own, given);
  for (const { validTo } of chain) {
    if (Date.parse(validTo) > Date.now()) continue;
    const which = validTo === own.validTo ? 'expired' : 'an intermediate in its chain expired';
    throw refuse('certificate', `${which} at ${new Date(validTo).toISOString()}`);
  }
  const notices: string[] = [];
  if (chain.length === 1)
    notices.push('The certificate comes with no chain, so clients may not trust it.');
  const unused = new Set(given.map(({ fingerprint256 }) => fingerprint256)).size - chain.length;
  if (unused > 0) notices.push(`Left out certificates that are not part of its chain: ${unused}.`);
  return {
    ...factsOf(chain),
    keyPem: key.export({ type: 'pkcs8', format: 'pem' }).toString(),
    notices,
  };
}
