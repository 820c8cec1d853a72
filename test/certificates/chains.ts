import { webcrypto } from 'node:crypto';
import { createRequire } from 'node:module';

const x509 = createRequire(new URL('../../services/config/', import.meta.url))('@peculiar/x509');
const DAY_MS = 86_400_000;

export async function party(name: string, modulusLength = 2048) {
  const publicExponent = new Uint8Array([1, 0, 1]);
  const algorithm = { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-256', modulusLength, publicExponent };
  const keys = await webcrypto.subtle.generateKey(algorithm, true, ['sign', 'verify']);
  const pkcs8 = await webcrypto.subtle.exportKey('pkcs8', keys.privateKey);
  return {
    name,
    publicKey: keys.publicKey,
    pkcs8,
    keyPem: x509.PemConverter.encode(pkcs8, 'PRIVATE KEY'),
  };
}

/** One key can be signed by several issuers, as in a cross-signature. Without `host` it is an authority. */
export async function sign(
  subject,
  issuer,
  { hash = 'SHA-256', host = '', usage = '', endsInDays = 30 } = {},
) {
  const signingAlgorithm = { name: 'RSASSA-PKCS1-v1_5', hash };
  const extensions = [
    host
      ? new x509.SubjectAlternativeNameExtension([{ type: 'dns', value: host }])
      : new x509.BasicConstraintsExtension(true, undefined, true),
    ...(usage ? [new x509.ExtendedKeyUsageExtension([usage])] : []),
  ];
  const certificate = await x509.X509CertificateGenerator.create({
    subject: `CN=${subject.name}`,
    issuer: `CN=${issuer.name}`,
    notBefore: new Date(Date.now() - 60 * DAY_MS),
    notAfter: new Date(Date.now() + endsInDays * DAY_MS),
    signingAlgorithm,
    publicKey: subject.publicKey,
    signingKey: await webcrypto.subtle.importKey('pkcs8', issuer.pkcs8, signingAlgorithm, false, [
      'sign',
    ]),
    extensions,
  });
  return `${certificate.toString('pem')}\n`;
}
