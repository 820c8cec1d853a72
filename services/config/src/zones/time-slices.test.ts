import { expect, test, vi } from 'vitest';
import { normaliseEdits } from './input.ts';
import { keepAlive } from './time-slices.ts';
import { readZoneFile } from './zone-file.ts';

const addresses = Array.from({ length: 100 }, (_, place) => `192.0.2.${place}`);
const file = new TextEncoder().encode(addresses.map((address) => `www A ${address}\n`).join(''));
const edit = { op: 'set', name: 'www', type: 'A', content: addresses } as const;

let nowMs = performance.now();

test.each([
  ['an edit', () => normaliseEdits([edit], 'example.com')],
  ['a zone file', () => readZoneFile(file, 'example.com', false)],
])('other work gets turns while %s is being read', async (_what, read) => {
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => ++nowMs);
  let turns = 0;
  let next = setImmediate(function takeTurn() {
    turns += 1;
    next = setImmediate(takeTurn);
  });
  await read();
  clearImmediate(next);
  clock.mockRestore();
  expect(turns).toBeGreaterThan(5);
});

test('a transaction is kept from idling while the work lasts, and no longer', async () => {
  vi.useFakeTimers();
  const transaction = { rows: vi.fn(), send: vi.fn() };
  await keepAlive(transaction, () => vi.advanceTimersByTimeAsync(3000));
  await vi.advanceTimersByTimeAsync(3000);
  vi.useRealTimers();
  expect(transaction.send).toHaveBeenCalledTimes(3);
});
