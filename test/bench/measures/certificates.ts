import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { Agent, get } from 'node:https';
import { text } from 'node:stream/consumers';
import { freePort } from '@tidemark/embedded';
import pg from 'pg';
import { issueCertificate } from '../../../packages/cli/src/demo/certificates.ts';
import { zoneName } from '../seed.ts';
import { grantKeys, startEdge, startOrigin } from '../systems/edge.ts';
import { startTidemark } from '../systems/tidemark.ts';
import {
  type Finding,
  formatCount,
  formatMs,
  inBatches,
  Scope,
  spreadOf,
  timeMs,
} from '../tools.ts';

const ZONES = 5000;
const RENEWALS = 5;
const STREAMS = 200;
const TARGET_MS = 60_000;

export function measureCertificates(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const tidemark = await startTidemark(scope, { nodes: 1, zones: ZONES });
    const { client, org, databaseUrl } = tidemark.stack;
    const database = new pg.Client(databaseUrl);
    await database.connect();
    const settings = { waf_level: 'medium', origin: await startOrigin(scope) };
    // The uploads make the versions that carry it.
    await database.query('UPDATE zones SET settings = $1', [settings]);
    await database.end();
    await grantKeys(tidemark);

    const issuer = await issueCertificate('Benchmark CA');
    async function upload(zone: string): Promise<number> {
      const { certificatePem, keyPem } = await issueCertificate(zone, { names: [zone], issuer });
      const body = { certificate: certificatePem, key: keyPem };
      return (await client.call('uploadCertificate', { params: { org, zone }, body })).version;
    }
    await inBatches(
      Array.from({ length: ZONES }, (_zone, place) => zoneName(place)),
      10,
      upload,
    );

    const [host, port] = [zoneName(0), await freePort()];
    // Through the ingress, since keys come from config.
    await startEdge(scope, tidemark.stack.url, tidemark.tokens[0], {
      listen_tls: `127.0.0.1:${port}`,
    });
    const startMs = await timeMs(() => tidemark.waitFor(host, 2));

    // A new connection and a whole handshake for each request.
    const agent = new Agent({ ca: issuer.certificatePem, servername: host, maxCachedSessions: 0 });
    async function visit(path: string): Promise<IncomingMessage> {
      const headers = { host, accept: '*/*', 'user-agent': 'benchmark' };
      const [response] = await once(
        get({ host: '127.0.0.1', port, path, headers, agent }),
        'response',
      );
      if (response.statusCode !== 200) throw new Error(`${path} gave ${response.statusCode}`);
      return response;
    }
    const streams: Promise<string>[] = [];
    while (streams.length < STREAMS) streams.push(text(await visit('/stream')).catch(String));

    const renewalsMs: number[] = [];
    const requests = { sent: 0, failed: 0 };
    const asking = (async () => {
      for (; renewalsMs.length < RENEWALS; requests.sent++)
        await visit('/')
          .then(text)
          .catch(() => requests.failed++);
    })();
    while (renewalsMs.length < RENEWALS) {
      renewalsMs.push(await timeMs(async () => tidemark.waitFor(host, await upload(host))));
    }
    await asking;
    await visit('/release');
    const cut = (await Promise.all(streams)).filter((body) => body !== 'openend').length;
    return [
      {
        measure: `${formatCount(ZONES)} zones with certificates, from an empty disk to confirmed`,
        result: formatMs(startMs),
        target: `< ${TARGET_MS / 1000} s`,
        met: startMs < TARGET_MS,
      },
      {
        measure: `… ${RENEWALS} renewals under requests and open streams`,
        result: `${formatMs(spreadOf(renewalsMs).median)} each; ${requests.failed} of ${requests.sent} requests failed, ${cut} of ${STREAMS} streams cut`,
        target: 'none',
        met: requests.failed + cut === 0,
      },
    ];
  });
}
