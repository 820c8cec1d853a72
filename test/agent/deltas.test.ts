import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ZoneBody } from '@tidemark/contracts';
import { DIGEST_OF_NO_RECORDS, renderRecords, toggleInDigest } from '@tidemark/dns';
import { expect, test } from 'vitest';
import { folderNode } from './folder-node.ts';
import { zone } from './scripted-gateway.ts';

const host = (number: number, value = '192.0.2.1') => ({
  name: `h${1000 + number}`,
  type: 'A',
  ttl: 300,
  content: [value],
});
const large = zone('large.example', {
  records: Array.from({ length: 900 }, (_, place) => host(place)),
});
const changed = host(400, '192.0.2.2');
const next = { ...large, version: 2, records: large.records.with(400, changed).toSpliced(250, 1) };

function deltaTo({ records, ...heading }: ZoneBody) {
  const digest = toggleInDigest(DIGEST_OF_NO_RECORDS, records, (text) => hash('sha256', text));
  return { ...heading, changed: [changed], deleted: [{ name: host(250).name, type: 'A' }], digest };
}

test.each([
  ['json', `${JSON.stringify(next, null, 2)}\n`],
  ['zone', renderRecords(next.records, next.name)],
] as const)(
  'a delta gives the same %s file as the whole zone, and outlasts a restart',
  async (format, ending) => {
    const { gateway, start, dir } = await folderNode();
    const agent = start({ format });
    const { applied } = await gateway.confirmed([large]);
    gateway.intercept = (poll) =>
      poll.applied === applied
        ? gateway.answer({ cursor: gateway.publish([next]), deltas: [deltaTo(next)] })
        : null;
    await gateway.next((poll) => poll.applied !== applied);
    await agent.stop();

    start({ format });
    expect((await gateway.next((poll) => poll.applied)).applied).toBe(gateway.cursor);
    expect(readFileSync(join(dir, `${large.name}.${format}`), 'utf8').slice(-ending.length)).toBe(
      ending,
    );
    expect(gateway.polls.filter((poll) => poll.whole_zones)).toEqual([]);
  },
);

test.each([
  ['does not give its digest', { ...next, records: [...next.records, host(901)] }],
  ['is for a zone that the node lacks', { ...next, zone_id: zone('other').zone_id }],
])('a delta that %s is not confirmed, and the zone is asked for whole', async (_name, meant) => {
  const { gateway, start, served } = await folderNode();
  start();
  const { applied } = await gateway.confirmed([large]);
  gateway.intercept = (poll) =>
    poll.applied === applied && !poll.whole_zones
      ? gateway.answer({ cursor: gateway.publish([meant]), deltas: [deltaTo(meant)] })
      : null;
  const confirming = await gateway.next((poll) => poll.applied !== applied);
  expect(served(large.name)).toEqual(meant);
  expect(confirming.whole_zones).toBeUndefined();
});
