import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { findPrograms, freePort } from '@tidemark/embedded';
import { issueCertificate } from '../../packages/cli/src/demo/certificates.ts';
import { eventually } from '../support/processes.ts';

export type Pebble = Awaited<ReturnType<typeof startPebble>>;

/**
 * A test CA on loopback, which asks only the DNS server on `dnsPort`. It refuses good nonces only when told to,
 * since certbot tries again just once, and so fails one run in twenty.
 */
export async function startPebble(dnsPort: number, { config = {}, refusedNoncePercent = 0 } = {}) {
  const { pebble } = await findPrograms(['pebble']);
  const folder = mkdtempSync(join(tmpdir(), 'tidemark-pebble-'));
  const [port, managementPort] = [await freePort(), await freePort()];
  const issuer = await issueCertificate('Pebble listener CA');
  const own = await issueCertificate('localhost', { names: ['localhost'], issuer });
  const [caFile, certificate] = [join(folder, 'ca.pem'), join(folder, 'own.pem')];
  writeFileSync(caFile, issuer.certificatePem);
  writeFileSync(certificate, own.certificatePem + own.keyPem);
  const listening = {
    listenAddress: `127.0.0.1:${port}`,
    managementListenAddress: `127.0.0.1:${managementPort}`,
  };
  const settings = { pebble: { ...listening, certificate, privateKey: certificate, ...config } };
  writeFileSync(join(folder, 'pebble.json'), JSON.stringify(settings));

  const env = {
    ...pebble.env,
    PEBBLE_VA_NOSLEEP: '1',
    PEBBLE_AUTHZREUSE: '0',
    PEBBLE_WFE_NONCEREJECT: `${refusedNoncePercent}`,
  };
  const args = ['-config', 'pebble.json', '-dnsserver', `127.0.0.1:${dnsPort}`];
  const child = spawn(pebble.path, args, { cwd: folder, env });
  const exited = once(child, 'exit');
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));

  const rootPem = await eventually(async () => {
    const request = get(`https://localhost:${managementPort}/roots/0`, {
      ca: readFileSync(caFile),
    });
    return text((await once(request, 'response'))[0]);
  });
  return {
    directory: `https://localhost:${port}/dir`,
    /** For its own HTTPS. */
    caFile,
    /** For the certificates that it issues. */
    rootPem,
    log: () => log,
    countOf: (pattern: RegExp) => log.match(new RegExp(pattern, 'g'))?.length ?? 0,
    /** A slow CA: it takes connections and answers none. */
    freeze: () => void child.kill('SIGSTOP'),
    thaw: () => void child.kill('SIGCONT'),
    async stop() {
      child.kill();
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}
