import assert from 'node:assert/strict';
import { join } from 'node:path';
import { transferZone } from '@tidemark/dns-transport';
import type { Page } from 'playwright-core';
import { writeFiles } from '../../bundles/write-files.ts';
import { recordSet } from '../../route53/scene.ts';
import { zoneName } from '../seed.ts';
import { AGENT_POOL, BUNDLE, PLAIN, type Scene, SIGNED } from './scene.ts';

/** `one` concerns one thing or one page, whatever the size. `all` covers every set, zone, file or node. */
export type Task = [work: 'one' | 'all', name: string, run: () => Promise<unknown>];

let edits = 0;
const SMALL = zoneName(0);

export function apiTasks(scene: Scene): Task[] {
  const { stack, records, changeAndWait } = scene;
  const { client, operator, org } = stack;
  const params = { org, zone: PLAIN };
  const get = (work: Task[0], route: string, query = {}, more = {}): Task => [
    work,
    `${route} ${Object.keys(query).join(' ')}`.trim(),
    () => operator.call(route, { params: { ...params, ...more }, query }),
  ];
  const setAll = (count: number, zone: string) => () => {
    const ttl = 1000 + ++edits;
    const changes = records.slice(0, count).map((set) => ({ ...set, op: 'set', ttl }));
    return client.call('changeZone', { params: { org, zone }, body: { changes } });
  };

  async function rollBack(): Promise<void> {
    const version = await scene.change(PLAIN);
    await client.call('rollback', { params, body: { version: version - 1 } });
  }
  async function startAndAbort(): Promise<void> {
    const changes = [{ op: 'set', name: 'trial', type: 'TXT', content: [`${++edits}`] }];
    const { id } = await client.call('startRollout', { params, body: { changes } });
    await client.call('abortRollout', { params: { ...params, rollout: id }, body: {} });
    await client.waitForRollout({ ...params, rollout: id, timeoutMs: 60_000 });
  }
  async function createAndDelete(): Promise<void> {
    const name = `new-${++edits}.test`;
    await client.call('createZone', { params, body: { name, pools: [], records } });
    await client.call('deleteZone', { params: { org, zone: name }, query: { force: true } });
  }

  return [
    get('one', 'listZones', { limit: 100 }),
    get('all', 'listZones', { limit: 100, propagation: true }),
    get('one', 'listZones', { search: 'one-19' }),
    get('all', 'listAllZones', { stuck: true }),
    get('one', 'getZone'),
    get('one', 'listRecords', { limit: 100 }),
    get('all', 'listRecords', { find: 'mx2.example', limit: 100 }),
    get('all', 'listRecords', { search: 'no-such-name' }),
    get('one', 'listVersions', { limit: 20 }),
    get('all', 'getVersion', {}, { version: 1 }),
    get('one', 'listVersionDiff', { limit: 100 }, { version: 1 }),
    get('one', 'getOverwrite', {}, { version: 2 }),
    get('all', 'exportZoneFile'),
    get('all', 'getPropagation', {}, { zone: SMALL }),
    get('all', 'getFleet'),
    get('one', 'listNodes', { limit: 100 }),
    get('all', 'getNodeImpact', {}, { node: 'node-0' }),
    get('all', 'listPools'),
    get('all', 'getAttention'),
    get('one', 'listAudit', { limit: 50 }),
    get('one', 'listCertificates'),
    get('one', 'getDnssec', {}, { zone: SIGNED }),
    get('all', 'listFiles', {}, { zone: BUNDLE }),
    ['one', 'a record, saved', () => scene.change(PLAIN)],
    ['one', 'a record, confirmed', () => changeAndWait(PLAIN)],
    ['one', 'a signed record, confirmed', () => changeAndWait(SIGNED)],
    ['all', 'a record, confirmed by the fleet', () => changeAndWait(SMALL)],
    ['one', 'a record and its rollback', rollBack],
    ['one', 'a rollout, started and withdrawn', startAndAbort],
    ['all', 'a zone, created and deleted', createAndDelete],
    ['all', 'a quarter of the sets', setAll(records.length / 4, PLAIN)],
    ['all', 'a quarter of the signed sets', setAll(records.length / 4, SIGNED)],
  ];
}

export function cliTasks({ ctl, dir, size, stack }: Scene): Task[] {
  const command = (work: Task[0], line: string, token?: string): Task => [
    work,
    line,
    () => ctl(line.replace('DIR', dir).replace('EDIT', `${++edits}`), token),
  ];
  function importFolder(): Promise<void> {
    const folder = join(dir, 'imports');
    const text = `www 300 A 192.0.2.1\n@ 300 TXT "edit ${++edits}"\n`;
    for (let place = 0; place < size.imports; place++)
      writeFiles(folder, { [`import-${place}.test.zone`]: text });
    return ctl(`zones import --dir ${folder} --pools ${AGENT_POOL} --yes --wait`);
  }
  function syncOneFile(): Promise<void> {
    writeFiles(join(dir, 'source'), { 'edited.cfg': `${++edits}` });
    return ctl(`files sync ${BUNDLE} ${dir}/source --yes --wait`);
  }

  return [
    command('all', 'zones list'),
    command('one', `zones show ${PLAIN}`),
    command('one', `zones history ${PLAIN}`),
    command('all', `zones propagation ${SMALL}`),
    command('all', `records list ${PLAIN}`),
    command('one', `records set ${PLAIN} @/TXT content=EDIT --yes --wait`),
    command('one', `records set ${SIGNED} @/TXT content=EDIT --yes --wait`),
    command('all', `zones export ${PLAIN} --dir DIR/one`),
    command('all', `zones import ${PLAIN} DIR/one/${PLAIN}.zone --dry-run`),
    command('all', 'zones export --dir DIR/all'),
    command('all', 'zones import --dir DIR/all --dry-run'),
    ['all', 'zones import --dir --wait', importFolder],
    command('all', `pools add ${AGENT_POOL} --like default --dry-run`),
    command('one', `dnssec show ${SIGNED}`),
    command('all', `files list ${BUNDLE}`),
    ['one', 'files sync --wait, of one edit', syncOneFile],
    command('all', 'nodes list', stack.operatorToken),
    command('one', 'nodes show node-0', stack.operatorToken),
    command('all', 'attention', stack.operatorToken),
    command('one', 'audit'),
  ];
}

export function protocolTasks({ aws, hostedZone, dns, size }: Scene): Task[] {
  const text = (name: string) => recordSet(`${name}.${PLAIN}`, 'TXT', `"${++edits}"`);
  const batch = () => Array.from({ length: size.sets / 40 }, (_unused, place) => text(`b${place}`));
  const update = (zone: string) => async () =>
    assert.equal(await dns.update(zone, '-dhcp TXT', `+dhcp TXT ${++edits}`), 'NOERROR');
  const transfer = (zone: string) => async () => {
    let count = 0;
    for await (const _record of transferZone(dns.server, zone, dns.key)) count += 1;
    assert(count > size.sets);
  };

  return [
    ['one', 'Route 53: a page of zones', () => aws.listHostedZones({})],
    ['one', 'Route 53: a zone by name', () => aws.listHostedZonesByName({ DNSName: SMALL })],
    ['one', 'Route 53: a page of sets', () => hostedZone.page()],
    ['all', 'Route 53: every set', () => hostedZone.list()],
    ['one', 'Route 53: a change', () => hostedZone.change('UPSERT', text('aws'))],
    ['all', 'Route 53: a batch', () => hostedZone.change('UPSERT', ...batch())],
    ['one', 'RFC 2136: an update', update(PLAIN)],
    ['one', 'RFC 2136: a signed zone’s update', update(SIGNED)],
    ['one', 'DNS: a query', () => dns.ask(`dhcp.${PLAIN}`, 'TXT')],
    ['one', 'DNS: a query for no name', () => dns.ask(`none.${PLAIN}`, 'TXT')],
    ['all', 'DNS: a transfer', transfer(PLAIN)],
    ['all', 'DNS: a signed zone’s transfer', transfer(SIGNED)],
  ];
}

/** From asking for the page until it shows something that only its data has. */
export function dashboardTasks({ stack: { org } }: Scene, page: Page): Task[] {
  const open = (work: Task[0], path: string, text: string): Task => [
    work,
    path,
    async () => {
      await page.goto(path.replace('~', `/orgs/${org}/zones`));
      await page.waitForFunction((wanted) => document.body.textContent.includes(wanted), text);
    },
  ];
  return [
    open('one', '~', 'import-0.test'),
    open('one', `~/${PLAIN}/records`, '300'),
    open('one', `~/${PLAIN}/history`, 'terraform'),
    open('one', `~/${SMALL}/propagation`, 'nodes confirmed'),
    open('one', `~/${BUNDLE}/files`, 'd0/0.cfg'),
    open('one', '/fleet', 'nodes listed'),
    open('one', '/pools', 'default'),
    open('one', '/audit', 'terraform'),
  ];
}
