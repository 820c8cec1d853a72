import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { findPrograms } from '@tidemark/embedded';

const { openssl } = await findPrograms(['openssl']);

export interface Certificates {
  ca: string;
  cert: string;
  key: string;
}

/** Makes a private authority and one server certificate from it. Returns their paths. */
export function makeCertificates(folder: string, subjectAltName = 'IP:127.0.0.1'): Certificates {
  const request = 'req -x509 -days 1 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1';
  const make = (args: string) =>
    execFileSync(openssl.path, `${request} ${args}`.split(' '), {
      cwd: folder,
      env: openssl.env,
      stdio: 'pipe',
    });
  make('-subj /CN=authority -keyout ca.key -out ca.crt');
  make(
    '-subj /CN=server -keyout server.key -out server.crt -CA ca.crt -CAkey ca.key ' +
      `-addext subjectAltName=${subjectAltName} -addext basicConstraints=CA:FALSE`,
  );
  const [ca, cert, key] = ['ca.crt', 'server.crt', 'server.key'].map((name) => join(folder, name));
  return { ca, cert, key };
}
