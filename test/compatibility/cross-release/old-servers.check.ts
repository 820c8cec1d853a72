import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually, startCommand } from '../../support/processes.ts';
import { startStack } from '../../support/stack.ts';
import { BUILT_RELEASES } from './built-release.ts';
import { TIMING, userOf } from './user.ts';

describe.for(BUILT_RELEASES)('the servers of release $version', (release) => {
  test("are called too old by today's agent, CLI and services", async () => {
    const stack = await startStack({ env: TIMING, separate: true, launch: release.launch });
    onTestFinished(stack.stop);
    const user = userOf(stack, release.launch);
    await user.ctl('zones create example.com --yes');
    const agent = (await user.addNode('edge', 'default')).startAgent(startCommand);
    await eventually(() => expect(agent.output()).toContain('older release than this agent'));

    const asking = await startCommand(['ctl', 'zones', 'wait', 'example.com'], stack.ctlEnv)
      .finished;
    expect(asking).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('older release than this client'),
    });

    const gateway = stack.services['poll-gateway'];
    await gateway.stop();
    gateway.start(startCommand).catch(() => {});
    await eventually(() =>
      expect(gateway.process.output()).toContain('Replicas of two releases are running'),
    );
  });
});
