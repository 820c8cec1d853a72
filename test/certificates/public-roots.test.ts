import { X509Certificate } from 'node:crypto';
import { afterAll, expect, test, vi } from 'vitest';
import { party, sign } from './chains.ts';

const rootCertificates: string[] = [];
vi.doMock('node:tls', async (original) => ({ ...(await original()), rootCertificates }));
// Suites share their modules.
vi.resetModules();
const { buildChain } = await import('../../services/config/src/certificates/chain.ts');
afterAll(() => {
  vi.doUnmock('node:tls');
  vi.resetModules();
});

test('the public roots tell an expired cross-signature from an expired intermediate', async () => {
  const [old, top, middle, own] = await Promise.all(
    ['Old', 'Top', 'Middle', 'site'].map((name) => party(name)),
  );
  const given = [
    await sign(own, middle, { host: 'a.example' }),
    await sign(middle, top),
    await sign(top, old, { endsInDays: -1 }),
  ].map((pem) => new X509Certificate(pem));

  rootCertificates.push(await sign(old, old));
  expect(() => buildChain(given[0], given)).toThrow(/expired.*Replace CN=Top/);
  rootCertificates.push(await sign(top, top));
  expect(buildChain(given[0], given).chain).toEqual(given.slice(0, 2));
});

test('a sound path is taken in whatever order a dead end is given', async () => {
  const [root, other, middle, own] = await Promise.all(
    ['Root', 'Other', 'Middle', 'site'].map((name) => party(name)),
  );
  const [leaf, deadEnd, expired, sound, top] = [
    await sign(own, middle, { host: 'a.example' }),
    await sign(middle, other),
    await sign(other, root, { endsInDays: -1 }),
    await sign(middle, root),
    await sign(root, root),
  ].map((pem) => new X509Certificate(pem));
  expect(buildChain(leaf, [leaf, deadEnd, expired, sound, top]).chain).toEqual([leaf, sound, top]);
});
