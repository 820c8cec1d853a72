import type { Propagation } from '@tidemark/contracts';
import { expect, onTestFinished, test } from 'vitest';
import {
  launchBrowser,
  openDashboard,
  readNodes,
  readVerdict,
  zonePath,
} from '../support/browser.ts';
import { eventually, runCommand } from '../support/processes.ts';
import { startStack } from '../support/stack.ts';
import { connectAssistant } from './assistant.ts';
import { confirm, createServedZone } from './served-zone.ts';
import { startSubscriber } from './subscriber.ts';

/** What every interface can tell: the verdict on version 2, and each node that lacks it. */
interface Answer {
  propagated: boolean;
  behind: string[];
}

function behindIn(rows: { name: string; status: string; applied_version: unknown }[]) {
  return rows
    .filter(({ status }) => status !== 'converged')
    .map(({ name, status, applied_version }) => `${name} ${status} at ${applied_version}`)
    .sort();
}

function fromDocument({ version, propagated }: Propagation, rows): Answer {
  expect(version).toBe(2);
  return { propagated, behind: behindIn(rows) };
}

test('one change gets the same answer in the browser, the CLI, the API, MCP and NATS', async () => {
  // However slow the machine, no status may move just because time passes.
  const stack = await startStack({
    env: { TIDEMARK_LAGGING_AFTER: '1h', TIDEMARK_OFFLINE_AFTER: '2h' },
  });
  onTestFinished(stack.stop);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const assistant = await connectAssistant(stack.ctlEnv);
  onTestFinished(assistant.close);
  const subscriber = await startSubscriber({ url: stack.natsUrl, name: 'witness' });
  const zone = await createServedZone(stack, 'example.com', ['fra-1', 'mad-1']);
  await subscriber.seen({ kind: 'propagated', version: 1 });
  const { page, problems } = await openDashboard(browser, stack, zonePath(stack.org, zone.name));
  const ctl = (...args: string[]) => runCommand(['ctl', ...args], stack.ctlEnv);

  async function askApi(): Promise<Answer> {
    const { body } = await stack.request('GET', '/v1/orgs/acme/zones/example.com/propagation');
    return fromDocument(body, body.nodes);
  }

  async function askCli(): Promise<Answer> {
    const { stdout, stderr } = await ctl('zones', 'propagation', zone.name);
    const [, , ...lines] = stdout.trim().split('\n');
    const rows = lines.map((line) => {
      const [name, status, applied_version] = line.split(/ +/);
      return { name, status, applied_version };
    });
    expect(stderr).toContain('Version 2 of example.com is');
    return { propagated: stderr.includes('is propagated'), behind: behindIn(rows) };
  }

  async function askAssistant(): Promise<Answer> {
    const { text, data } = await assistant.ask('zone_propagation', { zone: zone.name });
    expect(text).toMatch(data.propagated ? /^Yes/ : /^No/);
    return fromDocument(data, data.behind);
  }

  async function readBrowser(): Promise<Answer> {
    const verdict = await readVerdict(page);
    expect(verdict).toContain('Version 2 is');
    const rows = (await readNodes(page)).map((row) => ({
      name: row.Node,
      status: row.Status.toLowerCase(),
      applied_version: row.Applied.replace('v', ''),
    }));
    expect(rows).toHaveLength(zone.nodes.length);
    return { propagated: verdict.includes('is propagated'), behind: behindIn(rows) };
  }

  function readEvents(): Answer {
    const { events } = subscriber;
    const changes = events.flatMap((event) => (event.desired_version === 2 ? event.changes : []));
    const rows = zone.nodes.map(({ id, name }) => {
      const { to, applied_version } = changes.findLast((change) => change.node_id === id);
      return { name, status: to, applied_version };
    });
    const propagated = events.some((event) => event.kind === 'propagated' && event.version === 2);
    return { propagated, behind: behindIn(rows) };
  }

  async function expectEverywhere(answer: Answer) {
    // Those that ask are right at once; those that are told are right once the news has come.
    expect(await Promise.all([askApi(), askCli(), askAssistant()])).toEqual([
      answer,
      answer,
      answer,
    ]);
    await eventually(async () =>
      expect([await readBrowser(), readEvents()]).toEqual([answer, answer]),
    );
  }

  const change = await ctl('records', 'set', zone.name, 'www/A', 'content=203.0.113.20', '--yes');
  expect(change.code).toBe(0);
  await confirm(zone.nodes[0], zone.id, 2);
  await expectEverywhere({ propagated: false, behind: ['mad-1 pending at 1'] });
  await confirm(zone.nodes[1], zone.id, 2);
  await expectEverywhere({ propagated: true, behind: [] });
  expect(problems).toEqual([]);
});
