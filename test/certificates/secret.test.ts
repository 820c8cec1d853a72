import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { issueCertificate } from '../../packages/cli/src/demo/certificates.ts';
import { Keyring } from '../../services/config/src/keyring.ts';
import { eventually, startCommand } from '../support/processes.ts';
import { setScene } from '../support/scene.ts';
import { startStack } from '../support/stack.ts';
import { startReceiver } from '../teams/receiver.ts';

const [OLD, NEW] = ['o'.repeat(32), 'n'.repeat(32)];

test('the secret can be rotated, and without it only certificates and webhooks fail', async () => {
  const stack = await startStack({ separate: true, env: { TIDEMARK_WEBHOOK_ALLOW: '127.0.0.1' } });
  onTestFinished(stack.stop);
  const database = new pg.Client(stack.databaseUrl);
  await database.connect();
  onTestFinished(() => database.end());
  const { zone, node } = await setScene(stack);
  await stack.operator.call('moveNode', { params: { node: node.id }, body: { tls_keys: true } });
  const { certificatePem: certificate, keyPem: key } = await issueCertificate('site', {
    names: [zone.name],
  });
  const upload = () =>
    stack.request('PUT', `${zone.path}/certificate`, { body: { certificate, key } });
  const stored = async () =>
    (await database.query('SELECT id, private_key FROM certificates')).rows[0];
  async function restartWith(secrets: string) {
    const { config } = stack.services;
    await config.stop();
    await config.start((args, env) => startCommand(args, { ...env, TIDEMARK_SECRET_KEY: secrets }));
  }
  const fetchKey = () =>
    eventually(async () => {
      const { token } = node;
      await stack.request('POST', '/v1/edge/poll', {
        token,
        body: { applied: null, capabilities: ['tls_server'] },
      });
      const body = { certificates: [{ zone_id: zone.id, id: (await stored()).id }] };
      return (await stack.request('POST', '/v1/keys', { token, body })).body.items[0];
    });

  expect(await upload()).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining('TIDEMARK_SECRET_KEY') },
  });
  const receiver = await startReceiver();
  const webhooks = `/v1/orgs/${stack.org}/webhooks`;
  expect(await stack.request('POST', webhooks, { body: { url: receiver.url } })).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining('TIDEMARK_SECRET_KEY') },
  });
  // As version 0.2.0 stored one.
  const endpoint = new Keyring(['']).encrypt(
    JSON.stringify({ url: receiver.url, secret: 'whsec_' }),
  );
  const id = randomUUID();
  await database.query("INSERT INTO webhooks SELECT $1, id, $2, $3, '{}', 'json' FROM orgs", [
    id,
    receiver.url,
    endpoint,
  ]);
  const isDelivered = async () =>
    expect((await stack.request('POST', `${webhooks}/${id}/test`)).body.state).toBe('delivered');
  await isDelivered();

  await restartWith(OLD);
  await eventually(async () => {
    const { rows } = await database.query('SELECT endpoint FROM webhooks');
    expect(new Keyring([OLD]).canDecrypt(rows[0].endpoint)).toBe(true);
  });
  await isDelivered();
  expect((await upload()).status).toBe(200);
  const underOld = await stored();

  await restartWith(NEW);
  expect(await fetchKey()).toEqual({
    pem: null,
    error: expect.stringContaining('not in TIDEMARK_SECRET_KEY'),
  });
  expect(await zone.change()).toBe(3);

  await restartWith(`${NEW},${OLD}`);
  await eventually(async () => expect(await stored()).not.toEqual(underOld));
  await restartWith(NEW);
  expect((await fetchKey()).pem).toContain(key);
});
