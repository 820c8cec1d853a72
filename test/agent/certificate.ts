import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findPrograms } from '@tidemark/embedded';
import { temporaryFolder } from './folder-node.ts';

/** A certificate that is its own authority, for a name such as `IP:127.0.0.1` or `DNS:a.example`. */
export async function selfSigned(subjectAltName: string) {
  const { openssl } = await findPrograms(['openssl']);
  const folder = temporaryFolder();
  // An unpacked openssl has no configuration of its own.
  writeFileSync(
    join(folder, 'config'),
    `[req]\nprompt=no\ndistinguished_name=subject\nx509_extensions=extensions\n[subject]\nCN=${randomUUID()}
[extensions]\nbasicConstraints=CA:TRUE\nsubjectAltName=${subjectAltName}\n`,
  );
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 1 -config config -keyout key -out cert';
  const env = { ...process.env, ...openssl.env };
  await promisify(execFile)(openssl.path, request.split(' '), { cwd: folder, env });
  const path = join(folder, 'cert');
  return { path, cert: readFileSync(path), key: readFileSync(join(folder, 'key')) };
}
