import { createHash, type X509Certificate } from 'node:crypto';
import * as x509 from '@peculiar/x509';
import type { Certificate } from '@tidemark/contracts';

export type Chain = [X509Certificate, ...X509Certificate[]];

/** What is stored of a chain, whose first certificate is the site's own. */
export interface ChainFacts extends Pick<Certificate, 'fingerprint' | 'names' | 'issuer'> {
  id: string;
  chain: string;
  not_before: Date;
  not_after: Date;
}

function sha256(data: string | Buffer): string {
  return createHash('sha256').update(data).digest('hex');
}

export function factsOf(chain: Chain): ChainFacts {
  const [own] = chain;
  const parsed = new x509.X509Certificate(own.toString());
  const alternatives = parsed.getExtension(x509.SubjectAlternativeNameExtension)?.names.items ?? [];
  const names = alternatives
    .filter(({ type }) => type === 'dns')
    .map(({ value }) => value.toLowerCase());
  const issuer = ['O', 'CN'].flatMap((field) => parsed.issuerName.getField(field)).join(', ');
  const pem = chain.map((certificate) => certificate.toString()).join('');
  return {
    id: sha256(pem),
    chain: pem,
    fingerprint: sha256(own.raw),
    // Postgres can store no NUL, and no host has one.
    names: [...new Set(names.filter((name) => /^[\w*.-]+$/.test(name)))].sort(),
    issuer: issuer.replaceAll('\0', ''),
    not_before: parsed.notBefore,
    not_after: parsed.notAfter,
  };
}

/** Or the name of the whole algorithm, if it has no separate hash or is unknown. */
export function signatureHashOf(certificate: X509Certificate): string {
  const { signatureAlgorithm } = new x509.X509Certificate(certificate.toString());
  return signatureAlgorithm.hash?.name ?? Reflect.get(signatureAlgorithm, 'name');
}

/** How a CA's renewal information names a certificate (RFC 9773). Null if it cannot. */
export function renewalIdOf(chain: string): string | null {
  const certificate = new x509.X509Certificate(chain);
  const keyId = certificate.getExtension(x509.AuthorityKeyIdentifierExtension)?.keyId;
  if (!keyId) return null;
  // As DER has it, with a zero byte before a high bit.
  const serial = certificate.serialNumber.replace(/^(?=[89a-f])/i, '00');
  return [keyId, serial].map((hex) => Buffer.from(hex, 'hex').toString('base64url')).join('.');
}
