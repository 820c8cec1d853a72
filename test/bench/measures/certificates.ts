import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { Agent, get } from 'node:https';
import { text } from 'node:stream/consumers';
import { freePort } from '@tidemark/embedded';
import { zoneName } from '../seed.ts';
import { addCertificates, grantKeys, startEdge, startOrigin } from '../systems/edge.ts';
import { startTidemark } from '../systems/tidemark.ts';
import { type Finding, formatCount, formatMs, Scope, spreadOf, timeMs } from '../tools.ts';

const ZONES = 5000;
const RENEWALS = 5;
const STREAMS = 200;

export function measureCertificates(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const tidemark = await startTidemark(scope, { nodes: 1, zones: ZONES });
    await grantKeys(tidemark);
    const { issuer, upload } = await addCertificates(tidemark, ZONES, await startOrigin(scope));

    const [host, port] = [zoneName(0), await freePort()];
    // Through the ingress, since keys come from config.
    await startEdge(scope, tidemark.stack.url, tidemark.tokens[0], {
      listen_tls: `127.0.0.1:${port}`,
    });
    await tidemark.waitFor(host, 2);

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
        measure: `${RENEWALS} renewals among ${formatCount(ZONES)} certificates, under requests and open streams`,
        result: `${formatMs(spreadOf(renewalsMs).median)} each; ${requests.failed} of ${requests.sent} requests failed, ${cut} of ${STREAMS} streams cut`,
        target: 'none',
        met: requests.failed + cut === 0,
      },
    ];
  });
}
