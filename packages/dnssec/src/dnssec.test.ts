import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { apexRecords, RCODE, recordsOf, typeCodeOf } from '@tidemark/dns';
import { expect, test } from 'vitest';
import {
  dsOf,
  findAnswerFault,
  hashName,
  isParentReady,
  keyPairFrom,
  NEVER_SIGNED,
  nextStep,
  readKeyFiles,
  signZone,
  withNewKeys,
} from './index.ts';

const zone = 'example.com';
const nowSeconds = 1_800_000_000;
const pair = keyPairFrom(randomBytes(32));
const set = (name, type, value) => ({ name, type, ttl: 300, content: [value] });
const sets = [
  ...apexRecords({ records: [], serial: 1, authority: { nameservers: ['ns.example.net'] } }),
  set('www', 'A', '192.0.2.1'),
  set('*.apps', 'A', '192.0.2.2'),
  set('away', 'NS', 'ns.example.net.'),
];

function sign(keys = [pair], more = {}) {
  const input = { zone, keys, offered: null, names: null, sets, signed: [], nowSeconds };
  const steps = signZone({ ...input, ...more });
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value.begun;
}

test('a signature that does not validate is never given out', () => {
  const { privateKey } = keyPairFrom(randomBytes(32));
  expect(() => sign([{ ...pair, privateKey }])).toThrow('does not match the records');
});

test('a new name is not linked into a chain that lacks the record before it', () => {
  const signed = sign();
  const chain = signed.filter(({ type }) => type === 'NSEC3');
  const before = chain.findLast(({ name }) => name < hashName(`new.${zone}`)) ?? chain.at(-1);
  const edit = { names: new Set(['@', 'new']), sets: [...sets, set('new', 'A', '192.0.2.3')] };
  expect(sign([pair], { ...edit, signed }).filter(({ type }) => type === 'NSEC3')).toHaveLength(2);
  const damaged = signed.filter((each) => each !== before);
  expect(() => sign([pair], { ...edit, signed: damaged })).toThrow('chain is broken');
});

test('an answer needs a good signature, and a denial its proof', () => {
  const signed = [...sets, ...sign()];
  const pick = (isWanted) => signed.filter(isWanted).flatMap((each) => recordsOf(each, zone));
  const at = (name, type) => pick((each) => each.name === name && each.type.endsWith(type));
  const chain = pick(({ type }) => type.endsWith('NSEC3'));
  const dnskeys = [Buffer.from(pair.key.dnskey, 'base64')];
  function faultOf(name, type, response, trust = {}) {
    const message = { answers: [], authorities: [], rcode: 0, isAuthoritative: true, ...response };
    const question = { name: `${name}.${zone}`, type: typeCodeOf(type), class: 1 };
    return findAnswerFault(message, question, { zone, dnskeys, nowSeconds, ...trust });
  }

  const answers = at('www', 'A');
  expect(faultOf('www', 'A', { answers })).toBeNull();
  expect(faultOf('www', 'A', { answers: answers.slice(0, 1) })).toContain('is not signed');
  expect(faultOf('www', 'A', { answers }, { nowSeconds: 2 * nowSeconds })).toContain('has expired');
  expect(faultOf('www', 'A', { answers }, { dnskeys: [] })).toContain(
    'which the zone does not have',
  );
  const edited = [{ ...answers[0], data: Uint8Array.of(192, 0, 2, 9) }, answers[1]];
  expect(faultOf('www', 'A', { answers: edited })).toContain('does not match');

  const expanded = at('*.apps', 'A').map((each) => ({ ...each, name: `x.apps.${zone}` }));
  const referral = { isAuthoritative: false, authorities: at('away', 'NS') };
  for (const [name, type, response] of [
    ['x.apps', 'A', { answers: expanded }],
    ['x.apps', 'AAAA', {}],
    ['www', 'AAAA', {}],
    ['apps', 'A', {}],
    ['none', 'A', { rcode: RCODE.NXDOMAIN }],
    ['x.away', 'A', referral],
  ]) {
    const authorities = [...(response.authorities ?? []), ...chain];
    expect(faultOf(name, type, { ...response, authorities }), name).toBeNull();
    expect(faultOf(name, type, response), name).toContain('nothing proves');
  }
  for (const name of ['www', 'x.apps'])
    expect(faultOf(name, 'A', { authorities: chain })).toContain('nothing proves');
});

test('a TTL counts from when the last node confirmed, and again after an unable one', () => {
  const step = (progress, nowMs, nodes) =>
    nextStep('signing', progress, { nowMs, nodes, parent: null });
  const behind = step({ ttlSeconds: 10 }, 50_000, 'behind');
  expect(behind).toMatchObject({ action: 'wait', for: 'nodes' });
  const { progress, ...confirmed } = step(behind.progress, 60_000, 'confirmed');
  expect(confirmed).toEqual({ action: 'wait', for: 'ttl', untilMs: 70_000 });
  expect(step(progress, 70_000, 'behind')).toMatchObject({ for: 'nodes' });
  expect(step(progress, 70_000, 'confirmed')).toMatchObject({ stage: 'awaiting_ds' });
  const unable = step(progress, 65_000, 'unable');
  expect(step(unable.progress, 70_000, 'confirmed')).toMatchObject({ untilMs: 80_000 });
});

test('a parent that goes back starts the wait again, and one that does not answer changes nothing', () => {
  const step = (progress, nowMs, isReady) =>
    nextStep('replacing_ds', progress, {
      nowMs,
      nodes: 'confirmed',
      parent: isReady === null ? null : { isReady, dsTtlSeconds: 10 },
    });
  const { progress } = step({ ttlSeconds: 0 }, 1000, true);
  expect(step(progress, 10_999, null)).toMatchObject({ for: 'ds_ttl' });
  expect(step(progress, 11_000, null)).toMatchObject({ stage: 'removing_key' });
  expect(step(progress, 11_000, false)).toMatchObject({ for: 'parent' });

  const { key } = keyPairFrom(randomBytes(32));
  const signed = { ...NEVER_SIGNED, stage: 'signed', keys: [pair.key] };
  const state = { ...withNewKeys(signed, [key]), stage: 'replacing_ds' };
  const [old, next] = [dsOf(zone, pair.key), dsOf(zone, key, 4)];
  const readiness = [[], [old], [old, next], [next]].map((ds) => isParentReady(zone, state, ds));
  expect(readiness).toEqual([false, false, false, true]);
});

const pem = (type, options = {}, more = {}) =>
  generateKeyPairSync(type, options).privateKey.export({ format: 'pem', type: 'pkcs8', ...more });
const ownKey = `${zone}. IN DNSKEY 257 3 15 ${'A'.repeat(43)}=`;

test.each([
  [[{ private_key: 'hello' }], 'neither'],
  [[{ private_key: pem('ed25519').slice(0, 60) }], 'damaged'],
  [[{ private_key: pem('ed448') }], 'Ed448 is not supported'],
  [[{ private_key: pem('rsa', { modulusLength: 512 }) }], '512 bits'],
  [[{ private_key: pem('ed25519', {}, { cipher: 'aes-128-cbc', passphrase: 'x' }) }], 'passphrase'],
  [
    [{ private_key: 'Private-key-format: v1.3\nAlgorithm: 5 (RSASHA1)' }],
    'algorithm 5 is not supported',
  ],
  [[{ private_key: pem('ed25519'), public_key: ownKey }], 'does not belong'],
  [[{ private_key: pem('ed25519'), public_key: `other.${ownKey}` }], 'is for other.example.com'],
  [
    [{ private_key: pem('ed25519') }, { private_key: pem('ec', { namedCurve: 'P-256' }) }],
    'different algorithms',
  ],
])('key files %# are refused with the cause', (files, cause) => {
  expect(() => readKeyFiles(files, zone)).toThrow(cause);
});
