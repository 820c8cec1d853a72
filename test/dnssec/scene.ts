import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect } from 'vitest';
import { startForTest, temporaryFolder } from '../agent/folder-node.ts';
import { sets } from '../outside/scene.ts';
import { SETTINGS } from '../route53/scene.ts';
import { eventually, runCommand } from '../support/processes.ts';
import { query } from '../support/query.ts';
import { type Stack, type StackOptions, startStack } from '../support/stack.ts';

/** In its tests, the zone `x.example` is in the pool `x`. */
export function useStack(options: () => Promise<StackOptions> = async () => ({})) {
  const scene = {
    stack: undefined as Stack,
    sql: (text: string) => query(scene.stack.databaseUrl, text),
    ctl: (words: string, ...paths: string[]) =>
      runCommand(['ctl', ...words.split(' '), ...paths], scene.stack.ctlEnv),

    /** A real agent. By default it writes zone files. */
    async node(name: string, pool: string, more = {}) {
      const { operator, url } = scene.stack;
      const { token } = await operator.call('createNode', { body: { name, pool } });
      const root = temporaryFolder();
      const settings = { url, token, state: join(root, 'state'), ...more };
      const own = 'nsd' in more ? {} : { dir: join(root, 'zones'), format: 'zone' as const };
      let agent = startForTest({ ...own, ...settings });
      const path = (zone: string) => join(root, 'zones', `${zone}.zone`);
      return {
        path,
        file: (zone: string) => readFileSync(path(zone), 'utf8'),
        stop: () => agent.detach(),
        start(changed = {}) {
          agent = startForTest({ ...own, ...settings, ...changed });
        },
      };
    },

    async zone(pool: string, lines: string[] = ['www A 192.0.2.1'], name = `${pool}.example`) {
      const { client, org } = scene.stack;
      const params = { org, zone: name };
      const body = { name, pools: [pool], records: sets(...lines) };
      const { zone_id: id } = await client.call('createZone', { params, body });
      const status = () => client.call('getDnssec', { params });
      const until = (expected: object) =>
        eventually(async () => {
          const present = await status();
          expect(present).toMatchObject(expected);
          return present;
        });
      /** Makes the TTL that it waits for this short. */
      async function shorten(wait: 'ttl' | 'ds_ttl', seconds = 0) {
        await until({ waiting_for: wait });
        const path = wait === 'ttl' ? 'ttlSeconds' : 'parent,dsTtlSeconds';
        await scene.sql(`UPDATE dnssec_checks SET due_at = now(),
          notes = jsonb_set(notes::jsonb, '{progress,${path}}', '${seconds}') WHERE zone_id = '${id}'`);
      }
      const zone = {
        id,
        name,
        params,
        status,
        until,
        shorten,
        turn: (dnssec: 'on' | 'off') =>
          client.call('updateZone', { params, body: { settings: { dnssec } } }),
        change: (changes) => client.call('changeZone', { params, body: { changes } }),
        set: (...more: string[]) =>
          zone.change(sets(...more).map((set) => ({ op: 'set', ...set }))),
        rollOver: () => client.call('rollOverKey', { params, body: {} }),
        async confirm(stage: string) {
          await until({ stage, waiting_for: 'parent' });
          await client.call('confirmParent', { params, body: { stage } });
        },
        async propagated() {
          const { outcome, answer } = await client.waitForPropagation({
            ...params,
            timeoutMs: 60_000,
          });
          expect(outcome, JSON.stringify(answer?.nodes)).toBe('done');
        },
        async sign() {
          await zone.turn('on');
          await shorten('ttl');
          await zone.confirm('awaiting_ds');
          await until({ stage: 'signed' });
          await zone.propagated();
        },
      };
      return zone;
    },
  };
  beforeAll(async () => {
    const given = await options();
    scene.stack = await startStack({
      ...given,
      env: { ...SETTINGS, TIDEMARK_POLL_INTERVAL: '1s', ...given.env },
    });
  });
  afterAll(() => scene.stack?.stop());
  return scene;
}

/** The values of a zone file's records of one type. */
export function valuesIn(file: string, type: string) {
  const records = file.split('\n').map((line) => line.split('\t'));
  return records.filter((fields) => fields[3] === type).map((fields) => fields[4]);
}

/** The tags of the keys that sign its SOA. */
export function signersIn(file: string) {
  const signatures = valuesIn(file, 'RRSIG').filter((value) => value.startsWith('SOA '));
  return signatures.map((value) => Number(value.split(' ')[6]));
}
