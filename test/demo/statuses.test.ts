import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TidemarkClient } from '@tidemark/client';
import { NodeStatus } from '@tidemark/contracts';
import { expect, onTestFinished, test } from 'vitest';
import { startCommand, whileRunning } from '../support/processes.ts';

test('the demo shows all six statuses at once, on a second run too', async () => {
  const dataDir = await mkdtemp(join(tmpdir(), 'tidemark-statuses-'));
  onTestFinished(() => rm(dataDir, { recursive: true, force: true }));

  for (const run of ['first', 'second']) {
    const args = ['demo', '--data', dataDir, '--port', '0'];
    const demo = startCommand(args, { TIDEMARK_LAGGING_AFTER: '3s' });
    onTestFinished(() => demo.stop());
    await whileRunning(demo, () => expect(demo.output()).toContain('Press Ctrl-C'));
    const connection = JSON.parse(await readFile(join(dataDir, 'connection.json'), 'utf8'));
    const client = new TidemarkClient(connection);
    const ask = (zone: string) =>
      client.call('getPropagation', { params: { org: connection.org, zone } });
    // What an earlier run left must not pass for this run's work.
    const { desired_at: startedAt } = await ask('example.com');

    await whileRunning(demo, async () => {
      const { nodes } = await ask('example.org');
      expect(new Set(nodes.map((node) => node.status)), run).toEqual(new Set(NodeStatus.options));
      const rejecting = nodes.find((node) => node.rejection?.reason.includes('WAF level high'));
      expect(rejecting.status).toBe('lagging');
      expect(rejecting.pending_since >= startedAt).toBe(true);
    });
    expect(await ask('example.com')).toMatchObject({ propagated: true, summary: { serving: 12 } });
    expect((await demo.stop('SIGINT')).code).toBe(0);
  }
}, 240_000);
