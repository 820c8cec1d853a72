import { once } from 'node:events';
import { connect } from 'node:net';
import {
  decodeMessage,
  decodeValue,
  encodeMessage,
  OPCODE,
  TSIG_ERROR,
  TsigExchange,
  TYPE,
} from '@tidemark/dns';
import { nowSeconds, questionFor, transferZone } from '@tidemark/dns-transport';
import { freePort } from '@tidemark/embedded';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { toFrame } from '../../packages/dns-transport/src/frames.ts';
import { sets } from '../outside/scene.ts';
import { createSigner, SETTINGS } from '../route53/scene.ts';
import { eventually, runCommand } from '../support/processes.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { dnsClient, keyOfToken, updateOf } from './client.ts';

let stack: Stack;
let port: number;
let signer: Awaited<ReturnType<typeof signerWith>>;
beforeAll(async () => {
  port = await freePort();
  stack = await startStack({ env: { ...SETTINGS, TIDEMARK_DNS_LISTEN: `127.0.0.1:${port}` } });
  signer = await signerWith({ name: 'dhcp' });
});
afterAll(() => stack?.stop());

async function signerWith(fields: object, org?: string) {
  const { token } = await createSigner(stack, fields, org);
  const key = keyOfToken(token);
  return { token, key, ...dnsClient(port, key) };
}

async function zoneWith(name: string, records = [], pools?: string[]) {
  const params = { org: stack.org, zone: name };
  await stack.client.call('createZone', { params, body: { name, records, pools } });
  return {
    update: (...lines: string[]) => signer.update(name, ...lines),
    lines: async () =>
      (await stack.client.call('listRecords', { params })).items.map(
        (set) => `${set.name} ${set.type} ${set.content}`,
      ),
    latest: async () => (await stack.client.call('listVersions', { params })).items[0],
  };
}

async function transfer(zone: string, key) {
  const records = [];
  for await (const record of transferZone({ host: '127.0.0.1', port }, zone, key))
    records.push(record);
  return records;
}

test('an update is one version, by its token, with its changes in order', async () => {
  const zone = await zoneWith(
    'one.example',
    sets('www A 192.0.2.1', 'old A 192.0.2.1', 'old TXT a', 'alias CNAME a.example.'),
  );
  const changes = [
    '+www A 192.0.2.2',
    '+www A 192.0.2.3',
    '-www A 192.0.2.1',
    '-old ANY',
    '+old CNAME b.example.',
    '+alias CNAME c.example.',
    '-none A',
  ];
  expect(await zone.update(...changes)).toBe('NOERROR');
  expect(await zone.lines()).toEqual([
    'alias CNAME c.example.',
    'old CNAME b.example.',
    'www A 192.0.2.2,192.0.2.3',
  ]);
  expect(await zone.latest()).toMatchObject({ version: 2, author: 'dhcp' });
});

test('each prerequisite and each fault has its code, and changes nothing', async () => {
  const zone = await zoneWith('codes.example', [
    { name: 'www', type: 'A', content: ['192.0.2.1', '192.0.2.2'] },
  ]);
  const cases = {
    '?none ANY': 'NXDOMAIN',
    '!www ANY': 'YXDOMAIN',
    '?www TXT': 'NXRRSET',
    '!www A': 'YXRRSET',
    '!@ SOA': 'YXRRSET',
    '?www A 192.0.2.1': 'NXRRSET',
    '!www A 192.0.2.1': 'FORMERR',
    '?www.other.example. A': 'NOTZONE',
    '+www.other.example. A 192.0.2.1': 'NOTZONE',
    '+www ANY': 'FORMERR',
    '+www CNAME a.example.': 'REFUSED',
    '+@ SOA a. b. 1 1 1 1 1': 'REFUSED',
    '+www A': 'REFUSED',
  };
  for (const [line, code] of Object.entries(cases))
    expect(await zone.update(line, '+new A 192.0.2.9'), line).toBe(code);
  expect(await signer.update('www.codes.example', '+@ A 192.0.2.1')).toBe('NOTAUTH');
  expect((await zone.latest()).version).toBe(1);
  const met = [
    '?www ANY',
    '!none ANY',
    '?www A',
    '!www TXT',
    '?www A 192.0.2.2',
    '?www A 192.0.2.1',
  ];
  expect(await zone.update(...met, '+new A 192.0.2.9')).toBe('NOERROR');
});

test('the apex keeps its SOA and a name server', async () => {
  const zone = await zoneWith('apex.example', sets('@ A 192.0.2.1'));
  expect(await zone.update('-@ ANY', '-@ NS', '-@ SOA')).toBe('NOERROR');
  expect(await zone.update('-@ NS ns.none.example.')).toBe('NOERROR');
  // Its TTL would be dropped.
  expect(await zone.update('+@ NS ns1.fleet.example.')).toBe('REFUSED');
  expect(await zone.update('?none A', '+other.example. A 192.0.2.1')).toBe('NXRRSET');
  expect(await zone.lines()).toEqual([]);
  await zone.update(
    '+@ NS ns.own.example.',
    '-@ NS ns1.fleet.example.',
    '-@ NS ns2.fleet.example.',
    '-@ NS ns.own.example.',
  );
  expect(await zone.lines()).toEqual(['@ NS ns.own.example.']);
});

test('a datagram that comes again is answered as before, and applied once', async () => {
  const zone = await zoneWith('again.example');
  const update = updateOf('again.example', '!www ANY', '+www A 192.0.2.1');
  const bytes = new TsigExchange(signer.key).sign(encodeMessage(update), nowSeconds());
  const send = async () => decodeMessage(await signer.sendBytes(bytes, 'udp')).rcode;
  expect(await Promise.all([send(), send(), send()])).toEqual([0, 0, 0]);
  await zone.update('-www ANY');
  expect([await send(), await zone.lines()]).toEqual([0, []]);
});

test('a bad signature is refused with its TSIG error, and says what to change', async () => {
  const zone = await zoneWith('keys.example');
  const update = updateOf('keys.example', '+www A 192.0.2.1');
  async function refusalOf(key, options?) {
    const { code, signature, edns } = await dnsClient(port, key).send(update, options);
    return [code, signature.error, edns.errorText];
  }
  const { BADKEY, BADSIG, BADTIME } = TSIG_ERROR;
  const forged = keyOfToken({ ...signer.token, secret: 'AAAA' });
  expect(await refusalOf({ ...signer.key, name: 'other' })).toEqual([
    'NOTAUTH',
    BADKEY,
    expect.stringContaining('unknown'),
  ]);
  expect(await refusalOf(forged)).toEqual(['NOTAUTH', BADSIG, expect.stringContaining('secret')]);
  expect(await refusalOf(signer.key, { atSeconds: nowSeconds() - 400 })).toEqual([
    'NOTAUTH',
    BADTIME,
    expect.stringContaining('clock'),
  ]);
  const md5 = { ...signer.key, algorithm: 'hmac-md5.sig-alg.reg.int' };
  expect(await refusalOf(md5)).toEqual([
    'NOTAUTH',
    BADKEY,
    expect.stringContaining('dns_rfc2136_algorithm'),
  ]);
  await eventually(() => expect(stack.services.config.process.output()).toContain('tsigAlgorithm'));
  expect(await dnsClient(port).update('keys.example', '+www A 192.0.2.1')).toBe('REFUSED');
  expect(await zone.lines()).toEqual([]);
});

test("a token's role, zones and records hold", async () => {
  const zone = await zoneWith('limits.example', sets('www TXT private'));
  await stack.operator.call('createOrg', { body: { name: 'rival' } });
  for (const stranger of [
    await signerWith({}, 'rival'),
    await signerWith({ zones: ['else.example'] }),
  ]) {
    expect(await stranger.update('limits.example', '-www ANY')).toBe('NOTAUTH');
    expect((await stranger.ask('www.limits.example', 'TXT')).code).toBe('REFUSED');
    await expect(transfer('limits.example', stranger.key)).rejects.toThrow('REFUSED');
  }
  const [reader, narrow] = [
    await signerWith({ role: 'read' }),
    await signerWith({ records: ['_acme-challenge/TXT'] }),
  ];
  for (const line of ['-www ANY', '-none A', '+www A 192.0.2.1']) {
    expect([
      await reader.update('limits.example', line),
      await narrow.update('limits.example', line),
    ]).toEqual(['REFUSED', 'REFUSED']);
  }
  expect(await narrow.update('limits.example', '+_acme-challenge TXT a')).toBe('NOERROR');
  expect(await zone.lines()).toEqual(['_acme-challenge TXT a', 'www TXT private']);
});

test('a signed query reads a set back, and an unsigned one gets at most the SOA', async () => {
  await zoneWith('read.example', [{ name: 'big', type: 'TXT', content: ['x'.repeat(2000)] }]);
  const answer = await signer.ask('big.read.example', 'TXT');
  expect([answer.fault, answer.answers.map(decodeValue)]).toEqual([null, ['x'.repeat(2000)]]);
  expect(await signer.ask('big.read.example', 'TXT', { transport: 'udp' })).toMatchObject({
    isTruncated: true,
    fault: null,
  });

  const anyone = dnsClient(port);
  const soa = { name: 'read.example', type: TYPE.SOA };
  expect(await anyone.ask('read.example', 'SOA')).toMatchObject({
    isAuthoritative: true,
    answers: [soa],
  });
  expect(await anyone.ask('a.big.read.example', 'SOA')).toMatchObject({
    code: 'NOERROR',
    answers: [],
    authorities: [soa],
  });
  for (const type of ['TXT', 'NS', 'TYPE255', 'TYPE252'])
    expect(await anyone.ask('big.read.example', type)).toMatchObject({
      code: 'REFUSED',
      answers: [],
      authorities: [],
    });
  expect((await anyone.ask('unknown.example', 'SOA')).code).toBe('REFUSED');
  expect(
    (await anyone.send({ opcode: OPCODE.notify, questions: [questionFor('read.example', 'SOA')] }))
      .code,
  ).toBe('NOTIMP');
  expect((await anyone.send({})).code).toBe('FORMERR');
});

test('a transfer of many messages is signed, and `zones import --axfr` takes it', async () => {
  const hosts = Array.from({ length: 3000 }, (_, place) => `h${place} A 192.0.2.1`);
  const zone = await zoneWith('whole.example', [
    ...sets(...hosts),
    { name: 'a\\046b', type: 'TXT', content: ['("a" "ñ")'] },
  ]);
  expect(await transfer('whole.example', signer.key)).toHaveLength(3004);
  await zone.update('+@ NS ns.own.example.');

  const args = [
    'ctl',
    'zones',
    'import',
    'whole.example',
    '--axfr',
    `127.0.0.1:${port}`,
    '--dry-run',
    '--json',
  ];
  const TIDEMARK_AXFR_KEY = `${signer.token.key_id}:${signer.token.secret}`;
  const imported = await runCommand(args, { ...stack.ctlEnv, TIDEMARK_AXFR_KEY });
  expect(JSON.parse(imported.stdout).diff.record_sets).toEqual({
    added: 0,
    changed: 0,
    removed: 0,
  });
  expect(await runCommand(args, stack.ctlEnv)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('it answers REFUSED'),
  });
});

test('with hold_updates, the answer waits for the verdict', async () => {
  const node = await ScriptedNode.create(stack, 'held', 'held');
  const zone = await zoneWith('held.example', [], ['held']);
  const holder = await signerWith({ hold_updates: true });
  const events = [];
  const answered = holder
    .update('held.example', '+www A 192.0.2.1')
    .then((code) => events.push(code));
  await eventually(async () => expect((await zone.latest()).version).toBe(2));
  await node.fetch();
  events.push('fetched');
  await node.sync();
  await answered;
  expect(events).toEqual(['fetched', 'NOERROR']);

  const undone = holder.send(updateOf('held.example', '+www A 192.0.2.2'));
  await eventually(async () => expect((await zone.latest()).version).toBe(3));
  await stack.client.call('rollback', {
    params: { org: stack.org, zone: 'held.example' },
    body: { version: 2 },
  });
  expect(await undone).toMatchObject({
    code: 'SERVFAIL',
    edns: { errorText: expect.stringContaining('undone') },
  });
});

test('an organisation can have only so many updates held', async () => {
  const node = await ScriptedNode.create(stack, 'many', 'many');
  const zone = await zoneWith('many.example', [], ['many']);
  const holder = await signerWith({ hold_updates: true });
  const add = (place: number) => holder.update('many.example', `+h${place} A 192.0.2.1`);
  const held = Array.from({ length: 50 }, (_, place) => add(place));
  await eventually(async () => expect(await zone.lines()).toHaveLength(50));
  expect(await add(50)).toBe('SERVFAIL');
  expect(await zone.lines()).toHaveLength(50);
  await node.sync();
  expect(await Promise.all(held)).toEqual(Array(50).fill('NOERROR'));
});

test('an organisation can have only so many transfers under way', async () => {
  // More than a socket's buffers take, so that a client which does not read holds its transfer open.
  const content = ['x'.repeat(4000)];
  const records = Array.from({ length: 3000 }, (_, at) => ({
    name: `t${at}`,
    type: 'TXT',
    content,
  }));
  await ScriptedNode.create(stack, 'bulky', 'bulky');
  await zoneWith('bulky.example', records, ['bulky']);
  const transfers = Array.from({ length: 5 }, () =>
    transferZone({ host: '127.0.0.1', port }, 'bulky.example', signer.key),
  );
  for (const each of transfers.slice(0, 4)) await each.next();
  await expect(transfers[4].next()).rejects.toThrow('SERVFAIL');
  for (const each of transfers) await each.return(undefined);
  await eventually(async () => expect(await transfer('bulky.example', signer.key)).toBeDefined());
});

test('an organisation that a node is still fetching has rejected nothing', async () => {
  const node = await ScriptedNode.create(stack, 'slow', 'slow');
  await zoneWith('slow.example', [], ['slow']);
  await node.fetch();
  const orgs = [stack.orgId];
  const params = { org: stack.org, zone: 'slow.example' };
  for (const pending_orgs of [orgs, []]) {
    const partly_applied = { cursor: node.cursor, except_orgs: orgs, pending_orgs };
    const error = `with ${pending_orgs.length} pending`;
    await node.poll({ applied: null, after: node.cursor, partly_applied, error });
    await eventually(async () => {
      const answer = await stack.operator.call('getPropagation', { params });
      expect(answer.nodes[0].config_error).toBe(error);
      expect(answer).toMatchObject({ propagated: false, was_rejected: pending_orgs.length === 0 });
    });
    const { nodes } = await stack.operator.call('getFleet', { query: { pool: 'slow' } });
    expect(nodes[0].status).toBe(pending_orgs.length > 0 ? 'pending' : 'synced');
  }
});

test('an overwritten version is no yes if a node could not list whether it had it', async () => {
  const node = await ScriptedNode.create(stack, 'unlisted', 'unlisted');
  const zone = await zoneWith('unlisted.example', sets('www A 192.0.2.1'), ['unlisted']);
  await node.fetch();
  await zone.update('+www A 192.0.2.2');
  const orgs = [stack.orgId];
  const partly_applied = { cursor: node.cursor, except_orgs: orgs, pending_orgs: orgs };
  await node.poll({ applied: null, after: node.cursor, partly_applied, wait: 5 });
  await node.sync();
  const params = { org: stack.org, zone: 'unlisted.example' };
  const answer = await stack.operator.call('getPropagation', { params, query: { version: 1 } });
  expect(answer).toMatchObject({ propagated: false, outcome: 'superseded' });
});

test('an address has only so many connections and requests a second', async () => {
  const from = (localAddress: string) =>
    connect({ port, host: '127.0.0.1', localAddress }).on('error', () => {});
  const idle = Array.from({ length: 101 }, () => from('127.0.0.2').resume());
  await Promise.any(idle.map((socket) => once(socket, 'close')));
  expect(idle.filter(({ destroyed }) => destroyed)).toHaveLength(1);
  expect((await signer.ask('unknown.example', 'SOA')).code).toBe('REFUSED');
  for (const socket of idle) socket.destroy();

  // The server closes when the client has, so every answer has come by then.
  const query = toFrame(encodeMessage({ questions: [questionFor('a.example', 'A')] }));
  const flood = from('127.0.0.3').end(Buffer.concat(Array(5000).fill(query)));
  const answered = Buffer.concat(await flood.toArray()).length / query.length;
  expect(answered).toBeGreaterThanOrEqual(200);
  expect(answered).toBeLessThan(5000);
});
