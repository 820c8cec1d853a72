import { join } from 'node:path';
import { decodeMessage, encodeMessage, RCODE, recordsOf } from '@tidemark/dns';
import { DnsServer } from '@tidemark/dns-transport';
import { freePort } from '@tidemark/embedded';
import { expect, onTestFinished, test } from 'vitest';
import { EdgeServer } from '../../packages/agent/src/edges/edge-server.ts';
import { SILENT_LOGGER } from '../../packages/agent/src/logger.ts';
import { Publisher } from '../../packages/agent/src/primary/publisher.ts';
import { SecondaryDriver } from '../../packages/agent/src/primary/secondary-driver.ts';
import { fitIntoReport } from '../../packages/agent/src/reconcile/rejections.ts';
import { ServerReconciler } from '../../packages/agent/src/reconcile/server-reconciler.ts';
import { toRecord, ZoneRecord } from '../../packages/agent/src/state/zone-record.ts';
import { eventually } from '../support/processes.ts';
import { temporaryFolder } from './folder-node.ts';

// Moments that a stock server cannot be held in. The interop suite has the stock servers.

const NAME = 'a.test';
const { signal } = new AbortController();

function zone(zone_id: string, name = NAME, serial = 100) {
  const settings = { origin: null, waf_level: 'off' };
  return { zone_id, org_id: 'org', name, version: 1, serial, settings, records: [] };
}

/** Answers for the zones in `serials`, and does `onNotify`, which is nothing at first. */
async function scriptedSecondary() {
  const secondary = {
    serials: new Map<string, number>(),
    onNotify: (_published) => {},
    isDiskFull: false,
  };
  async function* respond(bytes: Uint8Array) {
    const { id, questions } = decodeMessage(bytes);
    const [{ name }] = questions;
    const serial = secondary.serials.get(name);
    const soa = { name: '@', type: 'SOA', ttl: 1, content: [`a. b. ${serial} 1 1 1 1`] };
    const answer = serial
      ? { isAuthoritative: true, answers: recordsOf(soa, name) }
      : { rcode: RCODE.REFUSED };
    yield encodeMessage({ id, questions, isResponse: true, ...answer });
  }
  const address = { host: '127.0.0.1', port: await freePort() };
  const server = await DnsServer.listen(address, respond, console.error);
  onTestFinished(() => server.close());
  const path = join(temporaryFolder(), 'serials.json');

  async function startNode(zones = [], { usesCatalog = true } = {}) {
    const publisher = new Publisher('catalog.invalid', { nameservers: ['ns.test'] }, path);
    await publisher.load();
    const notify = (name: string) => secondary.onNotify(publisher.find(name));
    const driver = new SecondaryDriver({
      address,
      publisher,
      notify,
      onSerial() {},
      timeoutMs: 60_000,
      usesCatalog,
    });
    const saved = [];
    async function saveZones() {
      if (secondary.isDiskFull) throw new Error('ENOSPC');
      const record = toRecord([['secondary', node.zoneStates.get(NAME)]]);
      saved.splice(0, 1, ...(record ? [ZoneRecord.parse(JSON.parse(JSON.stringify(record)))] : []));
    }
    const node = new ServerReconciler(
      new EdgeServer('secondary', driver, 'dns'),
      { cursor: 'c', zones, complete: true },
      {
        store: { markDirty() {}, pollIntervalMs: 1 },
        trials: { measureBefore: async () => {}, isMeasuring: () => false, suspendFor() {} },
        logger: SILENT_LOGGER,
        saveZones,
      },
    );
    /** Takes zones and the ids of deleted ones. Returns the ids that it then holds back. */
    async function give(...changes) {
      const pairs = changes.map((each) => (each.zone_id ? [each.zone_id, each] : [each, null]));
      node.receive({ reset: false, zones: new Map(pairs) });
      node.takeDelivery();
      await node.attempt({ knowsDesired: true, isRevoked: false, interrupts: [] }, signal);
      return node.zoneStates.rejections()?.map(({ zone_id }) => zone_id);
    }
    const settled = () => eventually(async () => expect(await give()).toEqual([]));
    return { node, publisher, give, settled, saved, saveZones };
  }

  function fetch(published, ahead = 0) {
    Array.from(published.transfer(null, true));
    secondary.serials.set(published.name, published.state.serial + ahead);
  }
  return Object.assign(secondary, { startNode, fetch });
}

test('one lost zone has it asked for all', async () => {
  const secondary = await scriptedSecondary();
  secondary.onNotify = secondary.fetch;
  const { node, give, settled } = await secondary.startNode();
  await give(...Array.from({ length: 500 }, (_, place) => zone(`${place}`, `z${place}.test`)));
  await settled();
  secondary.serials.clear();
  await node.checkDrift(signal);
  expect(node.zoneStates.outOfSync()).toHaveLength(500);
});

test('a removal waits for the catalog that drops the zone, also after a restart', async () => {
  const secondary = await scriptedSecondary();
  const { publisher, give, saved, saveZones } = await secondary.startNode();
  await give(zone('old'));
  secondary.fetch(publisher.catalog);
  expect(await give('old')).toEqual(['old']);
  await publisher.save();
  await saveZones();
  const restarted = await secondary.startNode(saved);
  expect(await restarted.give()).toEqual(['old']);
  secondary.onNotify = secondary.fetch;
  await restarted.settled();
});

test('a removal that a fetched catalog did not bring about gets another', async () => {
  const secondary = await scriptedSecondary();
  secondary.onNotify = (published) => published && secondary.fetch(published);
  const { publisher, give, settled } = await secondary.startNode();
  await give(zone('old'));
  await give('old');
  const failed = publisher.catalog.state.serial;
  secondary.onNotify = (catalog) => {
    secondary.fetch(catalog);
    if (catalog.state.serial > failed) secondary.serials.delete(NAME);
  };
  await settled();
});

test('one that is set to use no catalog is not waited for because someone fetched it', async () => {
  const secondary = await scriptedSecondary();
  const { publisher, give } = await secondary.startNode([], { usesCatalog: false });
  await give(zone('old'));
  secondary.fetch(publisher.catalog);
  expect(await give('old')).toEqual([]);
});

test("a catalog's transfer from elsewhere counts, until it has fetched from its own address", async () => {
  const { publisher, give } = await (await scriptedSecondary()).startNode();
  const isFetchedAfter = (isFromItsAddress: boolean) => {
    publisher.renewCatalog();
    Array.from(publisher.transfer(publisher.catalog, null, isFromItsAddress));
    return !publisher.isCatalogAwaited(publisher.catalog.state.serial);
  };
  await give();
  expect([false, true, false].map(isFetchedAfter)).toEqual([true, true, false]);
});

test('a zone that it took unseen is not gone because its name has passed on', async () => {
  const secondary = await scriptedSecondary();
  const { publisher, give } = await secondary.startNode();
  await give(zone('old'));
  secondary.fetch(publisher.find(NAME));
  expect(await give('old', zone('new', NAME, 200))).toEqual(['new', 'old']);
});

test('a deleted name that it serves from elsewhere holds back no other zone after a restart', async () => {
  const secondary = await scriptedSecondary();
  secondary.serials.set(NAME, 5);
  const first = await secondary.startNode();
  await first.give(zone('old'));
  await first.give('old');
  await first.publisher.save();
  await first.saveZones();
  expect(await (await secondary.startNode(first.saved)).give()).toEqual(['old']);
});

test('a new zone that it fetched just before the agent was killed is not taken for gone', async () => {
  const secondary = await scriptedSecondary();
  const first = await secondary.startNode();
  let savedAtFetch = null;
  secondary.onNotify = (published) => {
    savedAtFetch ??= [...first.saved];
    secondary.fetch(published);
  };
  await first.give(zone('id'));
  expect(await (await secondary.startNode(savedAtFetch)).give('id')).toEqual(['id']);
});

test("someone else's transfer does not vouch for a former primary's equal serial", async () => {
  const secondary = await scriptedSecondary();
  secondary.serials.set(NAME, 100);
  const { publisher, give } = await secondary.startNode();
  secondary.onNotify = (published) => Array.from(publisher.transfer(published, null, false));
  expect(await give(zone('id'))).toEqual(['id']);
});

test('the serial is not raised for ever for a secondary that raises it too', async () => {
  const secondary = await scriptedSecondary();
  secondary.onNotify = (published) => secondary.fetch(published, 1);
  const { publisher, give } = await secondary.startNode();
  expect(await give(zone('id'))).toEqual(['id']);
  expect(publisher.find(NAME).state.serial).toBeLessThanOrEqual(106);

  // The next version is fetched, and not yet loaded.
  secondary.onNotify = (published) => Array.from(published.transfer(null, true));
  const records = [{ name: 'www', type: 'A', ttl: 60, content: ['192.0.2.1'] }];
  expect(await give({ ...zone('id'), version: 2, records })).toEqual(['id']);
});

test('the serial keeps above that of a former primary which still feeds the secondary', async () => {
  const secondary = await scriptedSecondary();
  const { publisher, give } = await secondary.startNode();
  await give(zone('id'));
  for (const serial of [500, 501, 502, 503, 504]) {
    secondary.serials.set(NAME, serial);
    await eventually(async () => {
      await give();
      expect(publisher.find(NAME).state.serial).toBeGreaterThan(serial);
    });
  }
});

test('a new zone is not offered while it cannot be saved', async () => {
  const secondary = await scriptedSecondary();
  const { publisher, give } = await secondary.startNode();
  secondary.isDiskFull = true;
  await expect(give(zone('id'))).rejects.toThrow('ENOSPC');
  await expect(give()).rejects.toThrow('ENOSPC');
  expect(publisher.find(NAME)).toBeNull();
});

test("a lost NOTIFY is repeated behind another organisation's backlog", async () => {
  const secondary = await scriptedSecondary();
  const notified = new Set();
  secondary.onNotify = (published) => {
    if (published.name === NAME && notified.has(NAME)) secondary.fetch(published);
    notified.add(published.name);
  };
  const { give } = await secondary.startNode();
  await give(...Array.from({ length: 3000 }, (_, place) => zone(`${place}`, `z${place}.test`)));
  await eventually(async () => {
    await give();
    expect(notified.size).toBeGreaterThan(3000);
  });
  await give(zone('late'));
  await eventually(async () => expect((await give()).includes('late')).toBe(false));
});

test('an organisation with too many zones to list is pending only if all of them are', () => {
  const slow = Array.from({ length: 1001 }, () => ({ orgId: 'org', pending: true }));
  expect(fitIntoReport(slow)).toMatchObject({ exceptOrgs: ['org'], pendingOrgs: ['org'] });
  expect(fitIntoReport([...slow, { orgId: 'org' }]).pendingOrgs).toBeUndefined();
});

test('a parent waits while a removed child still hides its names, unless it delegates them', async () => {
  const secondary = await scriptedSecondary();
  secondary.onNotify = (published) => published && secondary.fetch(published);
  const { give, settled } = await secondary.startNode();
  const parentWith = (version: number, name: string, type: string, value: string) => ({
    ...zone('parent'),
    version,
    records: [{ name, type, ttl: 60, content: [value] }],
  });
  await give(zone('child', `kid.${NAME}`));
  await settled();

  await give('child', parentWith(1, 'kid', 'NS', 'ns.test.'));
  await eventually(async () => expect(await give()).toEqual(['child']));
  await give(parentWith(2, '*.other', 'A', '192.0.2.1'));
  await eventually(async () => expect(await give()).toEqual(['child']));
  expect(await give(parentWith(3, '*', 'A', '192.0.2.1'))).toEqual(['child', 'parent']);
  expect(await give(parentWith(4, 'www.kid', 'A', '192.0.2.1'))).toEqual(['child', 'parent']);
  secondary.serials.delete(`kid.${NAME}`);
  await settled();
});
