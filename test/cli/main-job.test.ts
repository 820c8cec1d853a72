import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually, runCommand, type Started, startCommand } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { followStatusEvents } from '../support/status-feed.ts';

const TIMING = {
  TIDEMARK_POLL_INTERVAL: '1s',
  TIDEMARK_LAGGING_AFTER: '4s',
  TIDEMARK_OFFLINE_AFTER: '12s',
};
const REFUSE_BAD_ADDRESS = `! grep -q 192.0.2.66 "$TIDEMARK_FILE" || { echo 'address is on a blocklist' >&2; exit 1; }`;

let stack: Stack;
let feed: Awaited<ReturnType<typeof followStatusEvents>>;
const agents: Started[] = [];

beforeAll(async () => {
  stack = await startStack({ separate: true, env: TIMING });
  feed = await followStatusEvents(stack.natsUrl);
});
afterAll(async () => {
  await Promise.all(agents.map((agent) => agent.stop('SIGKILL')));
  await feed.close();
  await stack.stop();
});

async function startNode(name: string, pool: string, ...flags: string[]) {
  const { id, token } = await stack.operator.call('createNode', { body: { name, pool } });
  const dir = join(stack.dir, name);
  const start = () => {
    const agent = startCommand(['agent', '--dir', dir, ...flags], {
      TIDEMARK_URL: stack.url,
      TIDEMARK_TOKEN: token,
    });
    agents.push(agent);
    return agent;
  };
  return { id, dir, start, agent: start() };
}

const ctl = (line: string) => runCommand(['ctl', ...line.split(' ')], stack.ctlEnv);
const propagation = () =>
  stack.client.call('getPropagation', { params: { org: stack.org, zone: 'example.com' } });
const statuses = async () =>
  Object.fromEntries((await propagation()).nodes.map((row) => [row.name, row.status]));

test('three services and real agents: every status, exit codes 0, 3 and 4, and the events', async () => {
  const steady = await startNode('steady', 'default');
  const plain = await startNode('plain', 'default', '--plain');
  const picky = await startNode('picky', 'default', '--check', REFUSE_BAD_ADDRESS);
  const crashing = await startNode('crashing', 'default');
  const doomed = await startNode('doomed', 'default');
  const distant = await startNode('distant', 'us');

  expect((await ctl('zones create example.com pools=default,us --yes --wait')).code).toBe(0);
  const changed = await ctl('records set example.com www/A content=192.0.2.1 --yes --wait');
  expect(changed).toMatchObject({ code: 0, stdout: expect.stringContaining('6 of 6 nodes') });
  for (const { dir } of [steady, plain, picky, crashing, doomed, distant]) {
    expect(await readFile(join(dir, 'example.com.json'), 'utf8')).toContain('192.0.2.1');
  }
  const unchanged = await ctl('records set example.com WWW/a content=192.0.2.1 --yes --wait');
  expect(unchanged).toMatchObject({ code: 0, stdout: expect.stringContaining('Version 2 of') });
  const { zone_id: zoneId } = await propagation();
  await eventually(() => expect(feed.propagated(zoneId)).toContain(2));

  await stack.operator.call('revokeNode', { params: { node: 'doomed' } });
  await doomed.agent.finished;
  expect(await readdir(doomed.dir)).toEqual([]);
  await Promise.all([crashing.agent.stop('SIGKILL'), distant.agent.stop('SIGKILL')]);

  const retiring = ctl('zones set example.com pools=default --yes --wait');
  await eventually(async () => expect((await statuses()).distant).toBe('retiring'));
  const refused = await ctl(
    'records set example.com www/A content=192.0.2.66 --yes --wait=60 --fail-fast',
  );
  expect(refused).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('address is on a blocklist'),
  });
  expect((await retiring).code).toBe(3);
  expect(await readFile(join(picky.dir, 'example.com.json'), 'utf8')).toContain('192.0.2.1');

  // Nobody asks the API here: time alone has to bring these two events.
  await eventually(() => {
    const changes = feed.changesOf(zoneId, picky.id);
    expect(changes.map(({ from, to }) => `${from} to ${to}`)).toContain('pending to lagging');
    expect(changes.at(-1)).toMatchObject({ to: 'lagging', rejection: { version: 4 } });
    expect(feed.ofNode(crashing.id).at(-1)).toBe('offline');
  });
  const expected = {
    steady: 'converged',
    plain: 'converged',
    picky: 'lagging',
    crashing: 'offline',
    doomed: 'revoked',
    distant: 'retiring',
  };
  await eventually(async () => expect(await statuses()).toEqual(expected));
  const timedOut = await ctl('zones wait example.com --timeout 2s');
  expect(timedOut).toMatchObject({ code: 4, stderr: expect.stringContaining('crashing') });

  // Only until the next change: a node that takes version 5 counts for 4 as well.
  expect(feed.propagated(zoneId)).not.toContain(4);
  await ctl('records set example.com www/A content=192.0.2.2 --yes');
  for (const node of [crashing, distant]) node.start();
  expect((await ctl('zones wait example.com')).code).toBe(0);
  await eventually(async () => {
    expect(feed.propagated(zoneId).at(-1)).toBe(5);
    expect(feed.changesOf(zoneId, distant.id).at(-1).to).toBeNull();
    for (const row of (await propagation()).nodes) {
      if (row.status === 'revoked') continue;
      expect(feed.changesOf(zoneId, row.node_id).at(-1).to, row.name).toBe(row.status);
    }
  });
  expect(feed.ofNode(doomed.id)).toContain('revoked');
  expect(feed.resyncs()).toBe(0);
}, 240_000);
