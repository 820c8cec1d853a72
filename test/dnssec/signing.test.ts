import { expect, test } from 'vitest';
import { eventually } from '../support/processes.ts';
import { ScriptedNode } from '../support/scripted-node.ts';
import { useStack, valuesIn } from './scene.ts';

const scene = useStack();
const capabilities = ['serial', 'dnssec', 'deltas', 'rollouts'];
const typesOf = (sets) =>
  sets
    .map(({ type }) => type)
    .sort()
    .join(' ');

test('a change signs and sends only what it touches, and a node gets no private key', async () => {
  const node = await ScriptedNode.create(scene.stack, 'deltas', 'deltas');
  const zone = await scene.zone(
    'deltas',
    Array.from({ length: 300 }, (_, place) => `h${place} A 192.0.2.1`),
  );
  await zone.turn('on');
  const [whole] = await node.fetch({ capabilities });
  expect(whole.zones[0].records).toHaveLength(4 * 300 + 8);
  expect(JSON.stringify(whole)).not.toContain('PRIVATE');
  const next = async () => (await node.fetch({ capabilities, wait: 30 }))[0].deltas[0];

  await zone.set('h7 A 192.0.2.2');
  expect(typesOf((await next()).changed)).toBe('A RRSIG:A RRSIG:SOA');
  await zone.set('new A 192.0.2.2');
  expect(typesOf((await next()).changed)).toBe(
    'A NSEC3 NSEC3 RRSIG:A RRSIG:NSEC3 RRSIG:NSEC3 RRSIG:SOA',
  );
  await zone.change([{ op: 'delete', name: 'new', type: 'A' }]);
  const { changed, deleted } = await next();
  expect([typesOf(changed), typesOf(deleted)]).toEqual([
    'NSEC3 RRSIG:NSEC3 RRSIG:SOA',
    'A NSEC3 RRSIG:A RRSIG:NSEC3',
  ]);
});

test("a change beside a rollout keeps the trial's signatures", async () => {
  const node = await scene.node('beside', 'beside');
  const zone = await scene.zone('beside');
  await zone.turn('on');
  // A rollout pauses if no node has polled yet.
  await zone.propagated();
  const changes = [{ op: 'set', name: 'trial', type: 'MX', content: ['1 mail.example.'] }];
  await scene.stack.client.call('startRollout', {
    params: zone.params,
    body: { changes, manual: true },
  });
  const signature = () =>
    valuesIn(node.file(zone.name), 'RRSIG').find((value) => value.startsWith('MX'));
  await eventually(() => expect(signature()).toBeDefined());
  const first = signature();
  await zone.set('other A 192.0.2.2');
  await zone.propagated();
  expect(signature()).toBe(first);
});

test('a name that leaves no room for a hash cannot be signed', async () => {
  const name = `${Array(4).fill('a'.repeat(55)).join('.')}.example`;
  await scene.node('long', 'long');
  await expect((await scene.zone('long', [], name)).turn('on')).rejects.toThrow('220 characters');
});
