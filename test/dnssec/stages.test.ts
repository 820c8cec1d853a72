import { expect, test } from 'vitest';
import { temporaryFolder } from '../agent/folder-node.ts';
import { connectAssistant } from '../interfaces/assistant.ts';
import { dumpPostgres } from '../support/dump.ts';
import { eventually } from '../support/processes.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { signersIn, useStack, valuesIn } from './scene.ts';

const scene = useStack();
const DAY_MS = 86_400_000;
const daysUntil = (time: string) => (Date.parse(time) - Date.now()) / DAY_MS;

test('signing, a rollover and unsigning each wait for nodes, a TTL and the parent', async () => {
  const [here, away] = [await scene.node('here', 'life'), await scene.node('away', 'life')];
  const zone = await scene.zone('life', ['www A 192.0.2.1 86400']);
  const file = () => here.file(zone.name);
  await zone.set('www A 192.0.2.1 60');
  expect((await scene.ctl('zones set life.example dnssec=on --yes --wait')).code).toBe(0);
  const signing = await zone.until({ stage: 'signing', waiting_for: 'ttl', ds: null });
  // For the TTL that the record had a moment ago.
  expect(daysUntil(signing.until)).toBeCloseTo(1, 2);
  expect([signersIn(file()), valuesIn(file(), 'CDS')]).toEqual([[signing.keys[0].tag], []]);
  expect(await scene.ctl('dnssec ds life.example')).toMatchObject({ code: 4, stdout: '' });
  expect((await scene.ctl('dnssec confirm life.example --yes --stage signing')).stderr).toContain(
    'nothing waits',
  );

  await zone.shorten('ttl');
  const { ds } = await zone.until({ stage: 'awaiting_ds' });
  expect((await scene.ctl('dnssec ds life.example')).stdout).toBe(`life.example. IN DS ${ds[0]}\n`);
  await zone.propagated();
  expect(valuesIn(file(), 'CDS')).toEqual(ds);
  expect((await scene.ctl('dnssec confirm life.example --yes --stage awaiting_ds')).code).toBe(0);
  await zone.until({ stage: 'signed', waiting_for: null });
  await zone.propagated();

  await scene.stack.operator.call('drainNode', { params: { node: 'away' }, body: { for: '1h' } });
  await away.stop();
  expect((await scene.ctl('dnssec rollover life.example --yes')).code).toBe(0);
  const { keys } = await zone.until({
    waiting_for: 'nodes',
    message: expect.stringContaining('for away.'),
  });
  expect((await scene.ctl('dnssec show life.example')).stdout).toMatch(
    /publishing_key.*Old key.*away/s,
  );
  expect((await scene.ctl('zones explain life.example')).stdout).toMatch(
    /DNSSEC +Stage publishing_key/,
  );
  const assistant = await connectAssistant(scene.stack.ctlEnv);
  expect((await assistant.ask('zone_dnssec', { zone: zone.name })).text).toContain('for away.');
  await assistant.close();
  await expect(zone.rollOver()).rejects.toMatchObject({ code: 'wrong_stage' });

  away.start();
  await zone.shorten('ttl');
  await zone.confirm('replacing_ds');
  const replacing = await zone.until({ waiting_for: 'ds_ttl' });
  expect([replacing.ds.length, replacing.ds[0].split(' ')[0]]).toEqual([1, `${keys[1].tag}`]);
  expect(daysUntil(replacing.until)).toBeCloseTo(2, 2);
  // An old key that is removed too soon.
  expect(signersIn(file())).toEqual(keys.map(({ tag }) => tag));
  await zone.shorten('ds_ttl');
  await zone.until({ stage: 'removing_key' });
  await zone.shorten('ttl');
  await zone.until({ stage: 'signed' });
  expect(signersIn(file())).toEqual([keys[1].tag]);

  await zone.turn('off');
  await zone.confirm('removing_ds');
  await zone.until({ waiting_for: 'ds_ttl', ds: [] });
  // Unsigning while the DS is cached.
  expect([signersIn(file()), valuesIn(file(), 'CDS')]).toEqual([[keys[1].tag], ['0 0 0 00']]);
  await zone.shorten('ds_ttl');
  await zone.until({ stage: 'unsigning' });
  await zone.shorten('ttl');
  await zone.until({ stage: 'off', keys: [] });
  expect(file()).not.toMatch(/RRSIG|DNSKEY|NSEC3/);
  await zone.turn('on');
  await zone.propagated();
  expect(keys.map(({ tag }) => tag)).not.toContain(signersIn(file())[0]);
});

test('an older agent gets the zone unsigned, does not count, and holds the DS back; a proxy does not', async () => {
  await scene.node('able', 'mixed');
  const [old, proxy] = await Promise.all(
    ['old', 'proxy'].map((name) => ScriptedNode.create(scene.stack, name, 'mixed')),
  );
  const zone = await scene.zone('mixed');
  await zone.turn('on');
  for (const [node, capabilities] of [
    [old, ['serial']],
    [proxy, ['proxy_only']],
  ]) {
    await node.fetch({ capabilities });
    await node.poll({ capabilities });
  }
  expect(old.zones.get(zone.id).records.map(({ type }) => type)).toEqual(['A']);
  await zone.until({ ds: null, message: expect.stringContaining('for old, which cannot serve') });
  for (const query of [{}, { role: 'dns' }]) {
    const { nodes } = await scene.stack.client.call('getPropagation', {
      params: zone.params,
      query,
    });
    expect(nodes.filter(({ blocks }) => blocks).map(({ name }) => name)).toEqual(['old']);
  }

  await scene.stack.operator.call('revokeNode', { params: { node: 'old' } });
  await zone.shorten('ttl');
  await zone.until({ stage: 'awaiting_ds' });
  const late = await scene.node('late', 'mixed', { format: 'json' });
  await zone.until({ stage: 'signing', ds: null });
  await late.stop();
  late.start({ format: 'zone' });
  await zone.until({ waiting_for: 'ttl' });
  expect(signersIn(late.file(zone.name))).toHaveLength(1);
});

test('signatures that ran out while the signer was down are renewed with no version, and a node that lacks them is reported', async () => {
  const [here, away] = [await scene.node('renews', 'renew'), await scene.node('cut-off', 'renew')];
  const zone = await scene.zone(
    'renew',
    Array.from({ length: 30 }, (_, place) => `h${place} A 192.0.2.1`),
  );
  await zone.sign();
  const { valid_until } = await zone.status();
  expect(daysUntil(valid_until)).toBeGreaterThan(27.9);
  const { version } = await scene.stack.client.call('getZone', { params: zone.params });
  const signatures = () => valuesIn(here.file(zone.name), 'RRSIG');
  const age = (days: number) =>
    scene.sql(`UPDATE signed_sets SET expires = expires - ${days * 86_400} WHERE zone_id = '${zone.id}';
      UPDATE signings SET expires = expires - ${days * 86_400} WHERE zone_id = '${zone.id}';
      UPDATE dnssec_checks SET due_at = now(), confirmed_until = confirmed_until - interval '${days} days' WHERE zone_id = '${zone.id}'`);

  const first = signatures();
  await age(9);
  await eventually(() => expect(signatures()).not.toEqual(first));
  const renewed = signatures().filter((each) => !first.includes(each));
  expect(renewed.length).toBeGreaterThan(first.length / 5);
  expect(renewed.length).toBeLessThan((first.length * 4) / 5);
  await eventually(async () =>
    expect(daysUntil((await zone.status()).confirmed_until)).toBeGreaterThan(21),
  );

  await away.stop();
  const second = signatures();
  await age(40);
  await eventually(() => expect(signatures().filter((each) => second.includes(each))).toEqual([]));
  expect((await scene.ctl('attention')).stdout).toMatch(/signatures +renew.example/);
  await eventually(async () =>
    expect(await (await fetch(`${scene.stack.url}/metrics`)).text()).toContain(
      'tidemark_signatures_expiring 1',
    ),
  );
  away.start();
  await eventually(async () =>
    expect((await scene.ctl('attention')).stdout).not.toContain('renew.example'),
  );
  expect((await scene.stack.client.call('getZone', { params: zone.params })).version).toBe(version);
});

test('a restore drops no key from an edge, gets it back, and trusts no earlier confirmation', async () => {
  const node = await scene.node('restored', 'restored');
  const [rolled, fresh, leaving] = [
    await scene.zone('restored'),
    await scene.zone('restored', [], 'fresh.example'),
    await scene.zone('restored', [], 'leaving.example'),
  ];
  await Promise.all([rolled.sign(), leaving.sign()]);
  await leaving.turn('off');
  await leaving.confirm('removing_ds');
  await leaving.until({ waiting_for: 'ds_ttl' });
  const restore = await dumpPostgres(scene.stack.databaseUrl, temporaryFolder());
  await rolled.rollOver();
  await fresh.turn('on');
  await Promise.all([rolled.propagated(), fresh.propagated()]);
  const tags = () => [rolled, fresh].map(({ name }) => signersIn(node.file(name)));
  const before = tags();
  const seen = new Set<string>();
  const watch = setInterval(() => seen.add(JSON.stringify(tags())), 5);

  await restore();
  await rolled.until({ stage: 'publishing_key', waiting_for: 'ttl' });
  await fresh.until({ stage: 'signing', waiting_for: 'ttl' });
  clearInterval(watch);
  expect([...seen]).toEqual([JSON.stringify(before)]);
  await leaving.until({ stage: 'removing_ds', waiting_for: 'parent' });
});
