import { createPrivateKey, type KeyObject, X509Certificate } from 'node:crypto';
import { invalid, type ProblemError } from '@tidemark/runtime';
import { buildChain, isStrongKey, STRONG_KEYS } from './chain.ts';
import { type ChainFacts, factsOf } from './x509.ts';

// No message here may quote the input, which holds a private key.

const BLOCK = /-----BEGIN ([A-Z0-9 ]+)-----((?:[^-]|-(?!-))*)-----END \1-----/g;
const KEY_FORMATS = {
  'PRIVATE KEY': 'pkcs8',
  'RSA PRIVATE KEY': 'pkcs1',
  'EC PRIVATE KEY': 'sec1',
} as const;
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
  if (isStrongKey(key)) return key;
  throw refuse('key', `must be ${STRONG_KEYS}`);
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

/** Throws with the cause unless the key is for one of the certificates, and its chain is valid now. */
export function readCertificateAndKey(certificatePem: string, keyPem: string): CertificateAndKey {
  const given = readCertificates(certificatePem);
  const key = readKey(keyPem);
  const own = given.find((certificate) => certificate.checkPrivateKey(key));
  if (!own) throw refuse('key', 'does not match the certificate');

  const { chain, notices } = buildChain(own, given);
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
