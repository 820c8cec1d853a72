import { expect, test } from 'vitest';
import { Directory } from './directory.ts';

test('the first matches after a key come in order, however they were added', () => {
  const directory = new Directory<{ id: string; deleted: boolean }>(({ id }) => id);
  const ids = Array.from({ length: 100 }, (_, place) => String(100 + ((place * 37) % 100)));
  for (const id of ids) directory.apply({ id, deleted: id === '114' });
  const found = directory.firstAfter('110', 4, ({ id }) => Number(id) % 2 === 0);
  expect(found.map(({ id }) => id)).toEqual(['112', '116', '118', '120']);
});
