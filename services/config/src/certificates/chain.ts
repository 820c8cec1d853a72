import { type KeyObject, X509Certificate } from 'node:crypto';
import { rootCertificates } from 'node:tls';
import { invalid } from '@tidemark/runtime';
import { type Chain, signatureHashOf } from './x509.ts';

const CURVES = ['prime256v1', 'secp384r1', 'secp521r1'];
const SHORTEST_RSA_BITS = 2048;
const STRONG_HASHES = ['SHA-256', 'SHA-384', 'SHA-512', 'Ed25519', 'Ed448'];
const SERVER_AUTHENTICATION = '1.3.6.1.5.5.7.3.1';

export const STRONG_KEYS = `RSA of at least ${SHORTEST_RSA_BITS} bits, or EC on P-256, P-384 or P-521`;

export function isStrongKey(key: KeyObject): boolean {
  const { modulusLength = 0, namedCurve = '' } = key.asymmetricKeyDetails ?? {};
  const isRsa = key.asymmetricKeyType === 'rsa' && modulusLength >= SHORTEST_RSA_BITS;
  return isRsa || CURVES.includes(namedCurve);
}

function isIssuedBy(certificate: X509Certificate, issuer: X509Certificate): boolean {
  return certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey);
}

function isRoot(certificate: X509Certificate): boolean {
  return isIssuedBy(certificate, certificate);
}

/** Why edges or clients would refuse it, or null. */
function faultOf(
  certificate: X509Certificate,
  given: X509Certificate[],
  isOwn = false,
): string | null {
  const [start, end] = [new Date(certificate.validFrom), new Date(certificate.validTo)];
  if (end <= new Date()) return `expired at ${end.toISOString()}`;
  if (!isOwn && start > new Date()) return `is not valid before ${start.toISOString()}`;
  // Nobody checks a root's signature, and many a trusted one has SHA-1.
  if (!isOwn && isRoot(certificate)) return null;
  if (!isOwn && !certificate.ca) return 'is not marked as a certificate authority';
  if (certificate.keyUsage && !certificate.keyUsage.includes(SERVER_AUTHENTICATION)) {
    return 'is not for TLS servers, by its extended key usage';
  }
  const hash = signatureHashOf(certificate);
  if (!STRONG_HASHES.includes(hash)) return `is signed with ${hash}, which is too weak`;
  const key = given.find((issuer) => isIssuedBy(certificate, issuer))?.publicKey;
  const isWeak = key && !isStrongKey(key) && !key.asymmetricKeyType?.startsWith('ed');
  return isWeak ? `is signed by a key that is not ${STRONG_KEYS}` : null;
}

/** The chain from `own` upwards, as far as it is sound. Throws if clients could not use that. */
export function buildChain(
  own: X509Certificate,
  given: X509Certificate[],
): { chain: Chain; notices: string[] } {
  const ownFault = faultOf(own, given, true);
  if (ownFault) throw invalid([{ field: 'certificate', message: ownFault }]);

  const ends = [...soundChains([own], given, new Set())];
  const { chain = [own], faulty } = ends.find((end) => !end.faulty) ?? ends[0] ?? {};
  return { chain, notices: faulty ? [leaveOut(faulty, chain, given)] : [] };
}

/** Each way upwards, with the faulty issuer that it ends before. No certificate is tried twice. */
function* soundChains(
  chain: Chain,
  given: X509Certificate[],
  tried: Set<string>,
): Generator<{ chain: Chain; faulty?: X509Certificate }> {
  const last = chain.at(-1) ?? chain[0];
  const issuers = given.filter(
    (each) => !chain.some(({ raw }) => raw.equals(each.raw)) && isIssuedBy(last, each),
  );
  const sound = issuers.filter((issuer) => faultOf(issuer, given) === null);
  if (sound.length === 0) yield { chain, faulty: issuers[0] };
  for (const issuer of sound) {
    if (tried.has(issuer.fingerprint256)) continue;
    tried.add(issuer.fingerprint256);
    yield* soundChains([...chain, issuer], given, tried);
  }
}

function leaveOut(link: X509Certificate, chain: Chain, given: X509Certificate[]): string {
  const name = link.subject?.split('\n').at(-1) ?? 'the next issuer';
  const fault = faultOf(link, given);
  if (isNeeded(link, chain, given)) {
    const message = `an intermediate in its chain ${fault}. Replace ${name}, or leave it out if clients trust that issuer itself`;
    throw invalid([{ field: 'certificate', message }]);
  }
  return `The chain is cut before ${name}, whose certificate ${fault}. Clients must trust that issuer itself.`;
}

/**
 * Clients have the roots, so they need no root's cross-signature. A link that leads to no root in
 * use is taken for one, unless it has issued the site's own certificate.
 */
function isNeeded(link: X509Certificate, chain: Chain, given: X509Certificate[]): boolean {
  const publicRoots = rootCertificates.map((pem) => new X509Certificate(pem));
  if (isRoot(link) || publicRoots.some((root) => root.publicKey.equals(link.publicKey)))
    return false;
  const inUse = [...publicRoots, ...given].filter(
    (issuer) =>
      isIssuedBy(link, issuer) && isStrongKey(issuer.publicKey) && !faultOf(issuer, given),
  );
  return chain.length === 1 || inUse.length > 0;
}
