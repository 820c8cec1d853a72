import { describe, expect, onTestFinished, test } from 'vitest';
import { startCommand } from '../../support/processes.ts';
import { startStack } from '../../support/stack.ts';
import { BUILT_RELEASES } from './built-release.ts';
import { BLOCKED_ADDRESS, TIMING, userOf } from './user.ts';

describe.for(BUILT_RELEASES)('the servers of release $version', (release) => {
  test("take today's agent through changes, a rejection, a deletion and its revocation", async () => {
    const stack = await startStack({ env: TIMING, launch: release.launch });
    onTestFinished(stack.stop);
    const user = userOf(stack, release.launch);
    const node = await user.addNode('edge', 'default');
    const agent = node.startAgent(startCommand);

    await user.ctl('zones create example.com --yes --wait');
    await user.ctl('records set example.com www/A content=192.0.2.1 --yes --wait');
    expect(await node.served('example.com')).toContain('192.0.2.1');

    const change = `records set example.com www/A content=${BLOCKED_ADDRESS} --yes`;
    expect(await user.ctl(`${change} --wait --fail-fast`, { code: 4 })).toContain('on a blocklist');
    await user.ctl('zones rollback example.com 1 --yes --wait');
    expect(await node.served('example.com')).not.toContain('192.0.2.');

    await user.ctl('zones delete example.com --yes --wait');
    expect(await node.files()).toEqual([]);
    await user.ctlAsOperator('nodes revoke edge --yes');
    await agent.finished;
    expect(agent.output()).toContain('this node is revoked');
  });
});
