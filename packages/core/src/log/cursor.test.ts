import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatCursor, formatPageCursor, parseCursor, parsePageCursor } from './cursor.ts';

const seeded = { seed: 1, numRuns: 1000 };
const cursors = fc.record({
  revision: fc.integer({ min: 1, max: 2 ** 47 }),
  mark: fc.stringMatching(/^[0-9a-f]{16}$/),
  pool: fc.stringMatching(/^[a-z0-9][a-z0-9_-]{0,62}$/),
});

test('cursors round-trip, and neither kind is taken for the other', () => {
  const property = fc.property(cursors, fc.boolean(), fc.nat(), (target, full, place) => {
    const page = { target, full, listedTo: place % target.revision };
    expect(parseCursor(formatCursor(target))).toEqual(target);
    expect(parsePageCursor(formatPageCursor(page))).toEqual(page);
    expect(parseCursor(formatPageCursor(page))).toBeNull();
    expect(parsePageCursor(formatCursor(target))).toBeNull();
  });
  fc.assert(property, seeded);
});

test('damaged text is refused, or is exactly the spelling of another cursor', () => {
  const damage = fc.string({ unit: 'binary', maxLength: 3 });
  const property = fc.property(cursors, fc.nat(40), damage, (cursor, place, inserted) => {
    const good = formatCursor(cursor);
    const text = good.slice(0, place) + inserted + good.slice(place + 1);
    const parsed = parseCursor(text);
    expect(parsed === null || formatCursor(parsed) === text).toBe(true);
  });
  fc.assert(property, seeded);
});

test('the stored forms stay readable', () => {
  const target = { revision: 12, mark: '00112233445566ff', pool: 'eu-west' };
  expect(parseCursor('c1.12.00112233445566ff.eu-west')).toEqual(target);
  expect(parsePageCursor('p1.full.7.c1.12.00112233445566ff.eu-west')).toEqual({
    target,
    full: true,
    listedTo: 7,
  });
});
