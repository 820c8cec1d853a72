import { expect, test } from 'vitest';
import { PollBatch } from './poll-batch.ts';

test('a report ends with its trials, which the script cuts off before it reads the rest', () => {
  const batch = new PollBatch();
  batch.add('node', {
    applied: null,
    partly_applied: { cursor: 'cursor', except_orgs: ['org'], pending_orgs: ['org'] },
    trials: [{ rollout_id: 'rollout', checks: [] }],
    rejected: [{ zone_id: 'zone', version: 2, serving_version: 1, reason: ',"trials":[' }],
    capabilities: ['rollouts'],
    roles: ['web'],
    evidence: 'served',
    bundle_evidence: 'served',
  });
  const report = String(batch.toArguments().at(-1));
  const { trials, ...rest } = JSON.parse(report);
  expect(trials).toHaveLength(1);
  expect(JSON.parse(`${report.slice(0, report.indexOf(',"trials":'))}}`)).toEqual(rest);
});
