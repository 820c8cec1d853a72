import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { stateFileName, zoneFileName } from './zone-names.ts';

test('a classless zone keeps the state file that 0.2.0 gave it', () => {
  const name = '0/25.2.0.192.in-addr.arpa';
  const hash = createHash('sha256').update(name).digest('hex');
  expect(stateFileName(name, '.json')).toBe(`~${hash}.json`);
  expect(zoneFileName(name, '.zone')).toBe('0%2F25.2.0.192.in-addr.arpa.zone');
});
