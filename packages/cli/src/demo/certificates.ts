import { KeyObject, webcrypto } from 'node:crypto';
import * as x509 from '@peculiar/x509';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const DAY_MS = 86_400_000;

export interface Issued {
  subject: string;
  privateKey: webcrypto.CryptoKey;
  certificatePem: string;
  keyPem: string;
}

export interface CertificateOptions {
  /** Without any, it is an authority. */
  names?: string[];
  /** Without one, it signs itself. */
  issuer?: Issued;
  notBefore?: Date;
  notAfter?: Date;
}

/** For the demo and the tests: nobody else trusts what it makes. */
export async function issueCertificate(
  commonName: string,
  options: CertificateOptions = {},
): Promise<Issued> {
  const { names, issuer, notBefore = new Date(Date.now() - DAY_MS) } = options;
  const { publicKey, privateKey } = await webcrypto.subtle.generateKey(ALGORITHM, true, [
    'sign',
    'verify',
  ]);
  const subject = `CN=${commonName}`;
  const purpose = names
    ? new x509.SubjectAlternativeNameExtension(names.map((value) => ({ type: 'dns', value })))
    : new x509.BasicConstraintsExtension(true, undefined, true);
  const certificate = await x509.X509CertificateGenerator.create({
    subject,
    issuer: issuer?.subject ?? subject,
    notBefore,
    notAfter: options.notAfter ?? new Date(Date.now() + 90 * DAY_MS),
    signingAlgorithm: ALGORITHM,
    publicKey,
    signingKey: issuer?.privateKey ?? privateKey,
    extensions: [purpose],
  });
  const keyPem = KeyObject.from(privateKey).export({ type: 'pkcs8', format: 'pem' }).toString();
  return { subject, privateKey, certificatePem: `${certificate.toString('pem')}\n`, keyPem };
}
