import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { forceResume, readAgentStatus } from '@tidemark/agent';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/processes.ts';
import { runAgentCommand } from './agent-process.ts';
import { folderNode, REFUSE_BAD_FILE } from './folder-node.ts';
import { healthCheck } from './health-check.ts';
import { edited, zone } from './scripted-gateway.ts';

const a = zone('a.example');
const OUTAGE = () => ({ status: 503, body: {} });

/** A healthy node whose changes a test can hold up, before anything that is served is touched. */
async function healthyNode(intervalSeconds = 1) {
  const [node, health] = [await folderNode(), await healthCheck()];
  const hold = join(node.root, 'hold');
  const check = `while [ -e '${hold}' ]; do sleep 0.02; done`;
  const start = () => node.start({ health_listen: health.listen, check });
  node.gateway.intervalSeconds = intervalSeconds;
  const agent = start();
  await node.gateway.confirmed([a]);
  await health.becomes('200 ok');

  /** Returns once the new agent serves what it had, and has seen a poll fail. */
  async function startInOutage() {
    node.gateway.intercept = OUTAGE;
    const restarted = start();
    await eventually(async () => {
      const status = await readAgentStatus(node.state);
      expect(status).toMatchObject({ serving: true, control_plane_error: expect.any(String) });
    });
    return restarted;
  }

  return {
    ...node,
    health,
    agent,
    start,
    startInOutage,
    holdChanges: () => writeFileSync(hold, ''),
    releaseChanges: () => rmSync(hold),
  };
}

test('it fails while the server is down', async () => {
  const [node, health] = [await folderNode(), await healthCheck()];
  const verify = node.switchable('verify');
  node.start({
    health_listen: health.listen,
    verify: verify.command,
    reload: verify.command,
    audit_interval: '50ms',
  });
  await node.gateway.confirmed([a]);
  await health.becomes('200 ok');
  verify.off();
  await health.becomes('503 not serving');
  verify.on();
  await health.becomes('200 ok');
});

test('it fails from a drain until the node is resumed and has caught up', async () => {
  const node = await healthyNode();
  const { gateway, health } = node;
  gateway.setDrained(true);
  await health.becomes('503 drained');
  const meanwhile = edited(a, 'while drained');
  await gateway.confirmed([meanwhile]);
  expect([await health.ask(), node.served(a.name)]).toEqual(['503 drained', meanwhile]);

  node.holdChanges();
  const missed = edited(meanwhile, 'missed');
  gateway.publish([missed]);
  gateway.setDrained(false);
  await gateway.next((poll) => poll.after === gateway.cursor);
  expect(await health.ask()).toBe('503 catching up');
  node.releaseChanges();
  await health.becomes('200 ok');
  expect(node.served(a.name)).toEqual(missed);
});

test('a change that it refused while drained keeps it out, but an older refusal does not', async () => {
  const [node, health] = [await folderNode(), await healthCheck()];
  const { gateway } = node;
  const start = () => node.start({ health_listen: health.listen, check: REFUSE_BAD_FILE });
  const agent = start();
  const alreadyBad = edited(zone('b.example'), 'BAD');
  await gateway.confirmed([a, alreadyBad]);
  await health.becomes('200 ok');

  gateway.setDrained(true);
  await health.becomes('503 drained');
  const missed = edited(a, 'BAD');
  await gateway.confirmed([missed, alreadyBad]);
  await agent.stop();
  start();
  gateway.setDrained(false);
  await health.becomes('503 refusing a change that was made while it was drained');

  await gateway.confirmed([edited(missed, 'mended'), alreadyBad]);
  await health.becomes('200 ok');
});

test('a second drain does not excuse what the node refused in the first, but a forced resume does', async () => {
  const [node, health] = [await folderNode(), await healthCheck()];
  const { gateway } = node;
  node.start({ health_listen: health.listen, check: REFUSE_BAD_FILE });
  await gateway.confirmed([a]);
  for (let drain = 1; drain <= 2; drain++) {
    gateway.setDrained(true);
    await health.becomes('503 drained');
    await gateway.confirmed([edited(a, 'BAD')]);
    gateway.setDrained(false);
    await eventually(async () => expect(await health.ask()).toMatch(/^503 refusing/));
  }
  await forceResume(node.state);
  await health.becomes('200 ok');
});

test('a drain that runs out between two polls does not last for another held poll', async () => {
  const { gateway, health } = await healthyNode(3600);
  const maintenance = { until: '2100-01-01T00:00:00.000Z', reason: null };
  // Only one answer tells of it, and its end is no news for the next poll.
  gateway.intercept = () => {
    gateway.intercept = () => null;
    return gateway.answer({ maintenance });
  };
  gateway.publish([a]);
  await health.becomes('503 drained');
  await health.becomes('200 ok');
});

test('a drain outlasts a restart with the control plane away, until the node has caught up', async () => {
  const node = await healthyNode();
  const { gateway, health } = node;
  gateway.setDrained(true);
  await gateway.confirmed([a]);
  await node.agent.stop();
  const second = await node.startInOutage();
  expect(await health.ask()).toBe('503 drained');

  // It hears that it is resumed, but is stopped before it has what it missed.
  node.holdChanges();
  gateway.publish([edited(a, 'missed')]);
  gateway.setDrained(false);
  gateway.intercept = () => null;
  await health.becomes('503 catching up');
  gateway.intercept = OUTAGE;
  await eventually(async () =>
    expect((await readAgentStatus(node.state)).control_plane_error).not.toBeNull(),
  );
  expect(await health.ask()).toBe('503 catching up');
  await second.stop();
  const third = await node.startInOutage();
  expect(await health.ask()).toBe('503 drained');

  node.releaseChanges();
  gateway.intercept = () => null;
  await health.becomes('200 ok');
  await third.stop();
  await node.startInOutage();
  expect(await health.ask()).toBe('200 ok');
});

test('after a plain restart it passes if the control plane is away', async () => {
  const node = await healthyNode();
  await node.agent.stop();
  await node.startInOutage();
  expect(await node.health.ask()).toBe('200 ok');
});

test('after a plain restart it waits for the changes that the node missed', async () => {
  const node = await healthyNode();
  await node.agent.stop();
  node.holdChanges();
  const cursor = node.gateway.publish([edited(a, 'missed')]);
  node.start();
  await node.gateway.next((poll) => poll.after === cursor);
  expect(await node.health.ask()).toBe('503 catching up');
  node.releaseChanges();
  await node.health.becomes('200 ok');
});

test('after a restart with nothing missed, it does not wait out a held poll', async () => {
  const node = await healthyNode(3600);
  await node.agent.stop();
  node.start();
  await node.health.becomes('200 ok');
});

test('a port that is in use is named, and the agent does not start', async () => {
  const { gateway, dir } = await folderNode();
  const squatter = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void squatter.close());
  await once(squatter, 'listening');
  const listen = `127.0.0.1:${(squatter.address() as AddressInfo).port}`;

  const flags = ['--url', gateway.url, '--token', 't', '--dir', dir, '--health-listen', listen];
  const { code, output } = await runAgentCommand(flags);
  expect(output).toContain(`health_listen: cannot listen on ${listen}`);
  expect(output).toContain('address already in use');
  expect([code, gateway.polls]).toEqual([1, []]);
});
