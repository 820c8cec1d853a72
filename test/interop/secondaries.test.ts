import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLASS, decodeValue, parseZoneFile, TYPE } from '@tidemark/dns';
import { findPrograms } from '@tidemark/embedded';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, onTestFailed, onTestFinished, test } from 'vitest';
import { dnsClient } from '../dns-updates/client.ts';
import { edgeClients } from '../edges/real-edge.ts';
import { Daemons } from '../operations/support/daemons.ts';
import { sets } from '../outside/scene.ts';
import { SETTINGS } from '../route53/scene.ts';
import { eventually, runCommand } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';
import { genericRecords } from '../zone-files/generic-records.ts';
import { preparePrimary } from './primary.ts';
import type { Kind } from './stock-servers.ts';

const KINDS: Kind[] = ['knot', 'bind', 'nsd', 'powerdns'];
const LONG = { timeout: 300_000 };

let stack: Stack;
beforeAll(async () => {
  stack = await startStack({ env: { ...SETTINGS, TIDEMARK_POLL_INTERVAL: '3s' } });
});
afterAll(() => stack?.stop());

async function startScene(pool: string, kinds: Kind[], more = {}) {
  const daemons = new Daemons();
  onTestFinished(() => daemons.stop());
  const primary = await preparePrimary(stack, daemons, pool, kinds, {
    audit_interval: '300ms',
    ...more,
  });
  const { servers } = primary;
  let agent = primary.startAgent();
  onTestFailed(() => {
    for (const log of [agent.output(), ...servers.map((server) => server.log())])
      console.error(log.slice(-3000));
  });
  await eventually(async () => {
    const { nodes } = await stack.operator.call('getFleet', { query: { pool } });
    expect(nodes.map(({ status }) => status)).toEqual(kinds.map(() => 'synced'));
  });
  const zone = `${pool}.example`;
  const params = { org: stack.org, zone };
  const ctl = (words: string, env = stack.ctlEnv) => runCommand(['ctl', ...words.split(' ')], env);
  return {
    ...primary,
    zone,
    params,
    ctl,
    create: (name = zone, records = sets('www A 192.0.2.1')) =>
      stack.client.call('createZone', { params, body: { name, pools: [pool], records } }),
    /** It asks the servers in the same instant. */
    async expectServed(answer: string, name = zone, version?: number) {
      const { outcome, answer: verdict } = await stack.client.waitForPropagation({
        ...params,
        zone: name,
        version,
        timeoutMs: 60_000,
      });
      expect(outcome, JSON.stringify(verdict.nodes.map((row) => row.message))).toBe('done');
      expect(await this.lookUp(name.includes('.') ? name : zone)).toEqual(kinds.map(() => answer));
    },
    lookUp: (name = zone) =>
      Promise.all(servers.map(({ port }) => edgeClients(port, 0).lookUp(`www.${name}`))),
    set: (address: string) =>
      stack.client.call('putRecordSet', {
        params: { ...params, name: 'www', type: 'A' },
        body: { content: [address] },
      }),
    rows: async (name = zone) =>
      (await stack.client.call('getPropagation', { params: { ...params, zone: name } })).nodes,
    async restartAgent(signal: NodeJS.Signals, meanwhile = async () => {}) {
      await agent.stop(signal);
      await meanwhile();
      agent = primary.startAgent();
    },
  };
}

test.each(KINDS)(
  '%s serves the instant a wait ends, holds it when frozen, survives restarts, and confirms a deletion',
  LONG,
  async (kind) => {
    // NSD has to be told of a deletion, and its row says so once the agent has lost patience.
    const scene = await startScene(kind, [kind], kind === 'nsd' ? { command_timeout: '8s' } : {});
    const [server] = scene.servers;
    const { zone_id } = await scene.create();
    // Debian's NSD has no catalogs.
    server.tell?.('addzone', scene.zone, 'tidemark');
    await scene.expectServed('192.0.2.1');
    for (let last = 2; last < 6; last++) {
      await scene.set(`192.0.2.${last}`);
      await scene.expectServed(`192.0.2.${last}`);
    }
    expect(
      await scene.ctl(`records set ${scene.zone} www/A content=192.0.2.6 --yes --wait --verify`),
    ).toMatchObject({ code: 0 });

    server.freeze();
    expect(
      (await scene.ctl(`records set ${scene.zone} www/A content=192.0.2.7 --yes --wait=2s`)).code,
    ).toBe(4);
    server.thaw();
    await scene.expectServed('192.0.2.7');

    await server.stop();
    await eventually(async () => expect(await scene.rows()).toMatchObject([{ blocks: true }]));
    await scene.set('192.0.2.8');
    await server.start();
    await scene.expectServed('192.0.2.8');

    await scene.restartAgent('SIGTERM', async () => void (await scene.set('192.0.2.9')));
    await scene.expectServed('192.0.2.9');
    await scene.restartAgent('SIGKILL', async () => void (await scene.set('192.0.2.10')));
    await scene.expectServed('192.0.2.10');

    const { version } = await stack.client.call('deleteZone', { params: scene.params, body: {} });
    if (server.tell) {
      await eventually(async () =>
        expect((await scene.rows(zone_id))[0].rejection?.reason).toContain('should have dropped'),
      );
      server.tell('delzone', scene.zone);
    }
    await scene.expectServed('EREFUSED', zone_id, version);
  },
);

test(
  'a rollout reaches only the first, an abort is withdrawn, and a drained one is left out',
  LONG,
  async () => {
    const scene = await startScene('waves', KINDS);
    await scene.create();
    scene.servers[2].tell('addzone', scene.zone, 'tidemark');
    await scene.expectServed('192.0.2.1');
    await stack.operator.call('moveNode', { params: { node: 'waves-0' }, body: { canary: true } });

    const changes = sets('www A 192.0.2.2').map((set) => ({ op: 'set', ...set }));
    const checks = [{ name: 'www', type: 'A' }];
    const { id } = await stack.client.call('startRollout', {
      params: scene.params,
      body: { changes, checks, manual: true, bake: 0 },
    });
    const ofRollout = { params: { ...scene.params, rollout: id } };
    await eventually(async () =>
      expect((await stack.client.call('getRollout', ofRollout)).state).toBe('paused'),
    );
    expect(await scene.lookUp()).toEqual(['192.0.2.2', '192.0.2.1', '192.0.2.1', '192.0.2.1']);
    await stack.client.call('abortRollout', { ...ofRollout, body: {} });
    expect(
      (await stack.client.call('getRollout', { ...ofRollout, query: { wait: 60 } })).withdrawn,
    ).toBe(true);
    expect(await scene.lookUp()).toEqual(Array(4).fill('192.0.2.1'));

    scene.servers[1].freeze();
    await stack.operator.call('drainNode', { params: { node: 'waves-1' }, body: { for: '1h' } });
    expect(
      (await scene.ctl(`records set ${scene.zone} www/A content=192.0.2.3 --yes --wait`)).code,
    ).toBe(0);
  },
);

test(
  'a zone that it does not take holds back no other, and one that it loses stops counting',
  LONG,
  async () => {
    const scene = await startScene('hand', ['nsd'], { command_timeout: '1s' });
    const [server] = scene.servers;
    await scene.create('unlisted.example');
    await scene.create();
    server.tell('addzone', scene.zone, 'tidemark');
    await scene.expectServed('192.0.2.1');
    await eventually(async () => {
      expect(await scene.rows('unlisted.example')).toMatchObject([
        { reason: 'rejected', message: expect.stringContaining('answers REFUSED') },
      ]);
    });
    await scene.set('192.0.2.2');
    await scene.expectServed('192.0.2.2');

    server.tell('delzone', scene.zone);
    await eventually(async () => expect(await scene.rows()).toMatchObject([{ blocks: true }]));
  },
);

test(
  "a former primary's serial is never a yes, be it higher or the same, nor is one from before the state was lost",
  LONG,
  async () => {
    const scene = await startScene('former', ['knot']);
    const [server] = scene.servers;
    await scene.create();
    await scene.expectServed('192.0.2.1');
    const { serial } = edgeClients(server.port, 0);
    for (const ahead of [0, 300_000_000]) {
      const foreign = (await serial(scene.zone)) + ahead;
      await scene.restartAgent('SIGTERM', async () => {
        await server.stop();
        rmSync(join(scene.folder, 'state/secondaries/former-0/serials.json'));
        rmSync(join(server.folder, 'journal'), { recursive: true, force: true });
        const file = `@ 60 SOA old. old. ${foreign} 3600 600 86400 60\n@ 60 NS old.\nwww 60 A 192.0.2.99\n`;
        writeFileSync(join(server.folder, `${scene.zone}.zone`), file);
        await server.start();
        await eventually(async () => expect(await scene.lookUp()).toEqual(['192.0.2.99']));
        // A version that changes no record, and so no serial.
        await stack.client.call('updateZone', {
          params: scene.params,
          body: { settings: { waf_level: ahead ? 'low' : 'high' } },
        });
      });
      await scene.expectServed('192.0.2.1');
      expect(await serial(scene.zone)).toBeGreaterThan(foreign);
    }
  },
);

test(
  'a secondary keeps its zones while a new agent cannot reach the control plane',
  LONG,
  async () => {
    const scene = await startScene('early', ['knot']);
    const [server] = scene.servers;
    await scene.create();
    await scene.expectServed('192.0.2.1');
    const { process: controlPlane } = stack.services.config;
    onTestFinished(() => void controlPlane.child.kill('SIGCONT'));
    await scene.restartAgent('SIGTERM', async () => {
      controlPlane.child.kill('SIGSTOP');
      for (const name of ['zones', 'state.json'])
        rmSync(join(scene.folder, 'state/secondaries/early-0', name), { recursive: true });
    });
    await eventually(async () =>
      expect((await dnsClient(scene.port, server.key).ask('catalog.invalid', 'SOA')).code).toBe(
        'SERVFAIL',
      ),
    );
    controlPlane.child.kill('SIGCONT');
    await scene.set('192.0.2.2');
    await scene.expectServed('192.0.2.2');
    expect(server.log()).not.toMatch(/early\.example.*(purged|removed)/);
  },
);

test(
  "the primary gives only its key's zones, and one changed record travels as one",
  LONG,
  async () => {
    const scene = await startScene('keys', ['knot', 'knot']);
    const [own, other] = scene.servers;
    await scene.create(
      scene.zone,
      sets(
        'www A 192.0.2.1',
        ...Array.from({ length: 2000 }, (_, place) => `h${place} A 192.0.2.1`),
      ),
    );
    await scene.expectServed('192.0.2.1');
    await stack.operator.call('moveNode', {
      params: { node: other.name },
      body: { pool: 'elsewhere' },
    });
    await eventually(async () => expect(await scene.lookUp()).toEqual(['192.0.2.1', 'EREFUSED']));

    for (const client of [dnsClient(scene.port), dnsClient(scene.port, other.key)]) {
      for (const type of ['SOA', 'TYPE251', 'TYPE252'])
        expect(await client.ask(scene.zone, type)).toMatchObject({ code: 'REFUSED', answers: [] });
    }
    const client = dnsClient(scene.port, own.key);
    expect((await client.ask(`www.${scene.zone}`, 'A')).code).toBe('REFUSED');
    expect(
      (await dnsClient(scene.port, { ...other.key, name: own.name }).ask(scene.zone, 'SOA')).code,
    ).toBe('NOTAUTH');

    const { answers: before } = await client.ask(scene.zone, 'SOA');
    own.freeze();
    await scene.set('192.0.2.2');
    await eventually(async () => {
      const questions = [{ name: scene.zone, type: TYPE.IXFR, class: CLASS.internet }];
      const { answers } = await client.send({ questions, authorities: before });
      expect(
        answers.map((record) => (record.type === TYPE.SOA ? 'SOA' : decodeValue(record))),
      ).toEqual(['SOA', 'SOA', '192.0.2.1', 'SOA', '192.0.2.2', 'SOA']);
    });
  },
);

test(
  'dig and kdig read every kind of record as we wrote it, and --verify asks for any name',
  LONG,
  async () => {
    const scene = await startScene('wire', ['knot']);
    const [server] = scene.servers;
    const generic = fc
      .sample(genericRecords, { seed: 31, numRuns: 600 })
      .map((record, place) => `r${place} 60 ${record}`);
    const others = [
      `d 60 DS 1 13 2 ${'ab'.repeat(32)}`,
      'd 60 NS ns.example.',
      'p 60 PTR a.example.',
      's 60 SVCB 0 a.example.',
      'a\\.\\200 60 A 192.0.2.1',
    ];
    const read = (text: string) =>
      parseZoneFile(Buffer.from(text), scene.zone, {}).records.filter(({ name }) => name !== '@');
    const records = read([...generic, ...others, 'www 60 A 192.0.2.1'].join('\n'));
    await scene.create(scene.zone, records);
    await scene.expectServed('192.0.2.1');

    const programs = await findPrograms(['dig', 'kdig']);
    const secret = execFileSync('cat', [join(scene.folder, `${server.name}.key`)])
      .toString()
      .trim();
    for (const [name, { path, env }] of Object.entries(programs)) {
      const args = [
        '@127.0.0.1',
        '-p',
        `${scene.port}`,
        '-y',
        `hmac-sha256:${server.name}:${secret}`,
        '+noall',
        '+answer',
        scene.zone,
        'AXFR',
      ];
      const printed = execFileSync(path, name === 'kdig' ? [...args, '+noidn'] : args, {
        env,
        encoding: 'utf8',
      });
      expect(printed).not.toMatch(/^;;/m);
      expect(read(printed), name).toEqual(records);
    }
    const args = ['ctl', 'zones', 'verify', scene.zone, 'a\\046\\200/A'];
    expect(await runCommand(args, stack.ctlEnv)).toMatchObject({ code: 0 });
  },
);
