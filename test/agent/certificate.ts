import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from './folder-node.ts';

/** A certificate that is its own authority, for a name such as `IP:127.0.0.1` or `DNS:a.example`. */
export function selfSigned(subjectAltName: string) {
  const folder = temporaryFolder();
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -keyout key -out cert';
  const args = [...request.split(' '), '-addext', `subjectAltName=${subjectAltName}`];
  execFileSync('openssl', args, { cwd: folder, stdio: 'pipe' });
  const path = join(folder, 'cert');
  return { path, cert: readFileSync(path), key: readFileSync(join(folder, 'key')) };
}
