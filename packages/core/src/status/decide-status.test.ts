import { expect, test } from 'vitest';
import { decideStatus, type Facts } from './decide-status.ts';

const timing = { pollIntervalMs: 30_000, laggingAfterMs: 60_000, offlineAfterMs: 180_000 };
const now = 1_000_000;
const converged: Facts = {
  revoked: false,
  poolHasZone: true,
  mayStillServe: false,
  silentForMs: 0,
  appliedVersion: 44,
  desiredVersion: 44,
  pendingSinceMs: null,
};
const behindFor = (ms: number) => ({ appliedVersion: 43, pendingSinceMs: now - ms });

test.each([
  ['up to date', {}, 'converged'],
  ['ahead of the version', { appliedVersion: 45 }, 'converged'],
  ['behind for just under the threshold', behindFor(59_999), 'pending'],
  ['behind for exactly the threshold', behindFor(60_000), 'lagging'],
  ['with no version at all', { appliedVersion: null, pendingSinceMs: now }, 'pending'],
  ['silent for exactly the threshold', { silentForMs: 180_000 }, 'converged'],
  ['silent for longer', { silentForMs: 180_001 }, 'offline'],
  ['silent and behind', { silentForMs: 180_001, ...behindFor(90_000) }, 'offline'],
  ['that never polled', { silentForMs: null, appliedVersion: null }, 'offline'],
  [
    'that may hold a zone it need not serve',
    { poolHasZone: false, mayStillServe: true },
    'retiring',
  ],
  [
    'retiring and silent',
    { poolHasZone: false, mayStillServe: true, silentForMs: 1e9 },
    'retiring',
  ],
  ['with no tie to the zone', { poolHasZone: false }, null],
  ['revoked and silent', { revoked: true, silentForMs: null }, 'revoked'],
  [
    'revoked in a pool that lost the zone',
    { revoked: true, poolHasZone: false, mayStillServe: true },
    null,
  ],
])('a node %s', (_case, facts, status) => {
  expect(decideStatus({ ...converged, ...facts }, timing, now)).toBe(status);
});
