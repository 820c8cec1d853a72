import { LIMITS } from '@tidemark/contracts';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { connectAssistant } from '../interfaces/assistant.ts';
import { runCommand } from '../support/processes.ts';
import { query } from '../support/query.ts';
import { addZone } from '../support/scene.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { renderZoneFile } from '../support/zone-file.ts';

let stack: Stack;

beforeAll(async () => {
  stack = await startStack();
});
afterAll(() => stack.stop());

const listOf = <T>(length: number, item: (place: number) => T) =>
  Array.from({ length }, (_, place) => item(place));
const bytesOf = (value: unknown) => Buffer.byteLength(JSON.stringify(value));
const namesOf = (sets: { name: string }[]) => sets.map(({ name }) => name);

/** Every item of a list that takes more than one page, each within the limit in bytes. */
async function readPages(path: string) {
  const pages = [];
  for (let cursor = ''; cursor !== null; cursor = pages.at(-1).next_cursor) {
    const from = cursor && `&cursor=${encodeURIComponent(cursor)}`;
    const { status, body } = await stack.request('GET', `${path}?limit=1000${from}`);
    expect(status).toBe(200);
    expect(bytesOf(body)).toBeLessThan(LIMITS.pageBytes);
    pages.push(body);
  }
  expect(pages.length).toBeGreaterThan(1);
  return pages.flatMap((page) => page.items);
}

describe('a zone of large record sets', () => {
  // JSON takes six bytes for a control character, so 23 of these sets are over 8 MB.
  const LARGE_TEXT = '\u0001'.repeat(60_000);
  const names = listOf(23, (place) => `t${10 + place}`);
  const setAll = (some: string[], ttl: number) => ({
    changes: some.map((name) => ({ op: 'set', name, type: 'TXT', ttl, content: [LARGE_TEXT] })),
  });
  let path: string;
  let answer: Awaited<ReturnType<Stack['request']>>;

  beforeAll(async () => {
    ({ path } = await addZone(stack, 'large.test', []));
    const headers = { 'idempotency-key': 'large' };
    answer = await stack.request('POST', `${path}/changes`, { body: setAll(names, 60), headers });
    await stack.request('POST', `${path}/changes`, { body: setAll(names.slice(0, 2), 61) });
    for (let round = 0; round < 10; round++) {
      await stack.request('POST', `${path}/rollback`, { body: { version: 2 + (round % 2) } });
    }
  });

  test('a change, its stored answer and a dry run list 1 MB of the diff, and count it all', async () => {
    const body = { version: 1 };
    const dryRun = await stack.request('POST', `${path}/rollback?dry_run=true`, { body });
    const sql = "SELECT answer FROM idempotency_keys WHERE key = 'large'";
    const [stored] = await query(stack.databaseUrl, sql);
    for (const { diff } of [answer.body, stored.answer, dryRun.body]) {
      expect(namesOf(diff.records)).toEqual(names.slice(0, 2));
      expect(diff.record_sets.added + diff.record_sets.removed).toBe(names.length);
    }
  });

  test('pages of versions, records and a diff stay under 8 MB, and miss nothing', async () => {
    const versions = await readPages(`${path}/versions`);
    expect(versions.map(({ version }) => version)).toEqual(listOf(13, (place) => 13 - place));
    expect(versions[0].diff.record_sets).toEqual({ added: 0, changed: 2, removed: 0 });
    expect(namesOf(await readPages(`${path}/records`))).toEqual(names);
    expect(namesOf(await readPages(`${path}/versions/2/diff`))).toEqual(names);
  });

  test('one version has as much of its diff as fits in 8 MB, and ctl shows the rest', async () => {
    const { body: whole } = await stack.request('GET', `${path}/versions/3`);
    expect(namesOf(whole.diff.records)).toEqual(names.slice(0, 2));
    const { body: cut } = await stack.request('GET', `${path}/versions/2`);
    expect(namesOf(cut.diff.records)).toEqual(names.slice(0, 22));
    expect(cut.diff.record_sets).toEqual({ added: 23, changed: 0, removed: 0 });

    const { stdout } = await runCommand(
      ['ctl', 'zones', 'history', 'large.test', '2'],
      stack.ctlEnv,
    );
    expect(stdout.match(/(?<=^ {2}\+ )\w+/gm)).toEqual(names);
  });

  test('ctl and MCP say what a version rolled back to, and what they leave out', async () => {
    const args = ['ctl', 'zones', 'history', 'large.test', '--limit', '1'];
    const { stdout, stderr } = await runCommand(args, stack.ctlEnv);
    expect(stdout.slice(0, 100)).toContain('Version 13 (rollback to version 3)');
    expect(stderr).toContain('name a version to see all of its diff');

    const assistant = await connectAssistant(stack.ctlEnv);
    onTestFinished(assistant.close);
    const { text } = await assistant.ask('zone_history', { zone: 'large.test', limit: 1 });
    expect(text).toContain('- rolled back to version 3');
    expect(text).toContain('- and 1 more record set');
  });

  test('an export is streamed, with the apex first', async () => {
    const changes = [
      { op: 'add', name: '@', type: 'NS', value: 'ns.example.net' },
      { op: 'add', name: '*', type: 'A', value: '192.0.2.1' },
    ];
    const { version } = (await stack.request('POST', `${path}/changes`, { body: { changes } }))
      .body;
    const records = await readPages(`${path}/records`);
    const { headers, body } = await stack.request('GET', `${path}/zonefile`);
    expect(headers.get('transfer-encoding')).toBe('chunked');
    expect(body === renderZoneFile({ name: 'large.test', version, records })).toBe(true);
  });

  test('an export that finds records missing never ends as if it were whole', async () => {
    await query(stack.databaseUrl, "UPDATE zones SET record_count = 99 WHERE name = 'large.test'");
    await expect(stack.request('GET', `${path}/zonefile`)).rejects.toThrow('terminated');

    const small = await addZone(stack, 'small.test', []);
    await query(stack.databaseUrl, `UPDATE zones SET record_count = 1 WHERE id = '${small.id}'`);
    const refused = await stack.request('GET', `${small.path}/zonefile`);
    expect(refused).toMatchObject({ status: 503, body: { code: 'unavailable' } });
  });
});

test('a diff is paged through added, changed and removed sets, whatever their names', async () => {
  const { id: zone } = await addZone(stack, 'd.test', []);
  const params = { org: stack.org, zone };
  const change = (changes) => stack.client.call('changeZone', { params, body: { changes } });
  const add = (name: string, value: string) => ({ op: 'add', name, type: 'TXT', value });
  const longest = listOf(4, () => '\\032'.repeat(60)).join('.');
  await change([add('a', '1'), add('c', '1'), add('e', '1')]);
  const removal = { op: 'delete', name: 'a', type: 'TXT' };
  const { diff } = await change([
    removal,
    ...['b', 'c', 'd', longest].map((name) => add(name, '2')),
  ]);

  const listed = [];
  const options = { params: { ...params, version: 3 }, query: { limit: 1 } };
  for await (const item of stack.client.list('listVersionDiff', options)) listed.push(item);
  expect(listed).toEqual(diff.records);
  expect(listed.length).toBe(5);
});

test('a page of zones stays under 8 MB', async () => {
  await query(
    stack.databaseUrl,
    `INSERT INTO zones (id, org_id, name, version, pools, settings, memberships, record_count, size_bytes,
       created_at, updated_at, deleted)
     SELECT gen_random_uuid(), '${stack.orgId}', 'wide-' || place || '.test', 1,
       array_fill(repeat('p', 63), '{100}'),
       jsonb_build_object('waf_level', 'low', 'origin', 'http://a/' || repeat('a', 1990)),
       '[]', 0, 0, now(), now(), false
     FROM generate_series(1, 1000) place`,
  );
  const zones = await readPages(`/v1/orgs/${stack.org}/zones`);
  expect(namesOf(zones).filter((name) => name.startsWith('wide-')).length).toBe(1000);
});

test('very many edits of one record set are refused without quadratic work', async () => {
  const { path } = await addZone(stack, 'edits.test', []);
  // Sorting the set again for each would not end within the deadline.
  const changes = listOf(100_000, (place) => ({
    op: 'add',
    name: 'a',
    type: 'TXT',
    value: `${place}`,
  }));
  const refused = await stack.request('POST', `${path}/changes`, { body: { changes } });
  expect(refused.body.detail).toBe('a/TXT: would have more than 1000 values');
});

test('a CNAME conflicts with stored sets that the change does not touch, and they with it', async () => {
  const { path } = await addZone(stack, 'alias.test', []);
  const put = (key: string, value: string) =>
    stack.request('PUT', `${path}/records/${key}`, { body: { content: [value] } });
  await put('a/TXT', 'text');
  await put('b/CNAME', 'a');
  for (const refused of [await put('a/CNAME', 'b'), await put('b/TXT', 'text')]) {
    expect(refused.body.detail).toContain('cannot have a CNAME beside other data (TXT)');
  }
});
