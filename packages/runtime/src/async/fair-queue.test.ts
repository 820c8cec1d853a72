import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { FairQueue } from './fair-queue.ts';

test('every owner may run one piece, and the shared places go round', async () => {
  const queue = new FairQueue(3);
  const started: string[] = [];
  const ends: (() => void)[] = [];
  for (const owner of 'aaaaaabbbc') {
    void queue.takeTurn(owner).then((end) => {
      started.push(owner);
      ends.push(end);
    });
  }
  async function end(...places: number[]): Promise<string> {
    for (const place of places) ends[place]();
    await setImmediate();
    return started.join('');
  }

  expect(await end()).toBe('aaabc');
  expect(await end(0, 0, 4)).toBe('aaabc');
  expect(await end(1)).toBe('aaabca');
  expect(await end(2)).toBe('aaabcab');
  expect([...'abc'].map((owner) => queue.sizeOf(owner))).toEqual([3, 3, 0]);
});
