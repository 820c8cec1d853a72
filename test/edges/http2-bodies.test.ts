import { once } from 'node:events';
import { connect } from 'node:http2';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { issueCertificate } from '../../packages/cli/src/demo/certificates.ts';
import { sceneOn } from '../certificates/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { startOrigin } from './real-edge.ts';

const MB = 2 ** 20;
const HOST = 'limited.example';

let stack: Stack;
beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack?.stop());

const { startNode, createSite, ctl } = sceneOn(() => stack);

test("a zone's own limit holds over HTTP/2, where any request can have a body of no stated length", async () => {
  const edge = await startNode('mad-1', 'web', ({ tlsNginx }) => ({ nginx: tlsNginx }));
  const { params } = await createSite(HOST, 'web', await startOrigin());
  const issued = await issueCertificate(HOST, { names: [HOST] });
  const body = { certificate: issued.certificatePem, key: issued.keyPem };
  await stack.client.call('uploadCertificate', { params, body });

  async function send(method: string, bytes: number, more = {}) {
    const options = { servername: HOST, rejectUnauthorized: false };
    const session = connect(`https://127.0.0.1:${edge.httpsPort}`, options).on('error', () => {});
    const headers = { ':method': method, ':authority': HOST, 'user-agent': 'test', ...more };
    const request = session.request(headers, { endStream: false }).on('error', () => {});
    const [response] = await once(request.end('x'.repeat(bytes)), 'response');
    const answer = response[':status'] === 200 ? await text(request) : response[':status'];
    session.destroy();
    return answer;
  }
  const image = { 'content-type': 'image/png' };
  for (const level of ['off', 'low']) {
    await ctl(`zones set ${HOST} max_body_mb=2 waf_level=${level} --yes --wait`);
    for (const headers of [image, { ...image, 'content-length': 2 * MB }])
      expect(await send('POST', 2 * MB, headers)).toBe(`${HOST} / ${2 * MB}`);
    expect(await send('POST', 2 * MB + 1, image)).toBe(413);
    expect(await send('GET', 2 * MB + 1, image)).toBe(413);
    expect(await send('GET', 2 * MB + 1)).toBe(413);
  }
});
