import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { decodeValue, describeRcode, typeCodeOf } from '@tidemark/dns';
import { askOverTcp, questionFor } from '@tidemark/dns-transport';
import { readKeyFiles } from '@tidemark/dnssec';
import { findPrograms, freePort } from '@tidemark/embedded';
import { expect, onTestFinished, test } from 'vitest';
import { useStack } from '../dnssec/scene.ts';
import { Daemons } from '../operations/support/daemons.ts';
import { eventually, startProgram } from '../support/processes.ts';
import { preparePrimary } from './primary.ts';
import { runUnbound } from './unbound.ts';

const LONG = { timeout: 300_000 };
/** The resolver keeps nothing longer, so the waits for TTLs are cut to a second more. */
const CACHE_SECONDS = 2;
const parentResolverPort = await freePort();
const scene = useStack(async () => ({
  separate: true,
  env: { TIDEMARK_DNSSEC_RESOLVERS: `127.0.0.1:${parentResolverPort}` },
}));
const { knotd } = await findPrograms(['knotd']);

function useDaemons() {
  const daemons = new Daemons();
  onTestFinished(() => daemons.stop());
  return daemons;
}

const ask = (port: number, name: string, type: string) =>
  askOverTcp({ host: '127.0.0.1', port }, questionFor(name, type), 20_000, {
    wantsRecursion: true,
  });

function startUnbound(daemons: Daemons, port: number, lines: string) {
  const validating = `val-log-level: 2
    trust-anchor-signaling: no
    aggressive-nsec: yes
    cache-max-ttl: ${CACHE_SECONDS}`;
  return runUnbound(daemons, port, `${validating}\n${lines}`);
}

/** It trusts this DS or DNSKEY of the first zone, and asks only these servers. */
async function startValidator(daemons: Daemons, zones: string[], anchor: string, ports: number[]) {
  const port = await freePort();
  const addresses = ports.map((each) => `stub-addr: 127.0.0.1@${each}`).join('\n');
  const stubs = zones.map((zone) => `stub-zone:\nname: "${zone}."\n${addresses}`).join('\n');
  const lines = `trust-anchor: "${zones[0]}. ${anchor}"\nlocal-zone: "${zones[0]}." transparent\n${stubs}`;
  const { output } = await startUnbound(daemons, port, lines);
  const { dig } = await findPrograms(['dig']);
  return {
    output,
    async answer(name: string, type = 'A') {
      const { rcode, answers } = await ask(port, name, type);
      const values = answers.filter((each) => each.type === typeCodeOf(type)).map(decodeValue);
      return `${describeRcode(rcode)} ${values}`.trim();
    },
    async isSecure(name: string) {
      const args = ['@127.0.0.1', '-p', `${port}`, name];
      const { stdout } = await startProgram(dig.path, args, dig.env).finished;
      return /flags:[\w ]* ad\b/.test(stdout);
    },
  };
}

function startKnot(daemons: Daemons, folder: string, port: number, zone: string, option = '') {
  const config = `server:\n  rundir: ${folder}\n  listen: 127.0.0.1@${port}\nlog:\n  - target: stdout\n    any: info\ndatabase:\n  storage: ${folder}
acl:\n  - id: out\n    address: 127.0.0.1\n    action: transfer
zone:\n  - domain: ${zone}\n    storage: ${folder}\n    acl: out\n    ${option}\n`;
  writeFileSync(join(folder, 'knot.conf'), config);
  return daemons.start(knotd, ['-c', 'knot.conf'], folder, /loaded, serial/);
}

async function startNsd(name: string, pool: string, givenPort?: number) {
  const port = givenPort ?? (await freePort());
  const address = `127.0.0.1:${port}`;
  const node = await scene.node(name, pool, { nsd: { listen: address } });
  await scene.stack.operator.call('moveNode', {
    params: { node: name },
    body: { dns_address: address },
  });
  return { ...node, port };
}

test(
  'a validating Unbound gives no SERVFAIL through signing, a rollover, kill -9 and unsigning',
  LONG,
  async () => {
    const daemons = useDaemons();
    const edges = [await startNsd('one', 'chain'), await startNsd('two', 'chain')];
    const parent = await scene.zone('chain');
    const records = ['www A 192.0.2.1', '*.apps A 192.0.2.2', 'a.b.deep A 192.0.2.3'];
    const zone = await scene.zone('chain', records, 'shop.chain.example');
    await parent.sign();
    const [ds] = (await parent.status()).ds;
    const resolver = await startValidator(
      daemons,
      [parent.name, zone.name],
      `DS ${ds}`,
      edges.map(({ port }) => port),
    );

    // With the wrong types in a wildcard's NSEC3, the answer for AAAA would deny the A that follows.
    const questions = [
      ['www', 'A', 'NOERROR 192.0.2.1'],
      ['x#.apps', 'AAAA', 'NOERROR'],
      ['x#.apps', 'A', 'NOERROR 192.0.2.2'],
      ['b.deep', 'A', 'NOERROR'],
      ['none#', 'A', 'NXDOMAIN'],
    ];
    const wrong = [];
    let [rounds, isOver] = [0, false];
    const asking = (async () => {
      for (; !isOver; rounds += 1, await sleep(20)) {
        for (const [name, type, expected] of questions) {
          const answer = await resolver.answer(
            `${name.replace('#', `${rounds}`)}.${zone.name}`,
            type,
          );
          if (answer !== expected) wrong.push(`${name}/${type}: ${answer}`);
        }
      }
    })();
    // Before the edges stop.
    const stopAsking = () => {
      isOver = true;
      return asking;
    };
    onTestFinished(stopAsking);
    const www = `www.${zone.name}`;
    const pass = (wait: 'ttl' | 'ds_ttl') => zone.shorten(wait, CACHE_SECONDS + 1);
    const verify = async () => {
      await zone.set(`changed TXT ${rounds}`);
      return scene.ctl(`zones wait ${zone.name} --verify --json`);
    };

    expect(await resolver.isSecure(www)).toBe(false);
    await zone.turn('on');
    await pass('ttl');
    await zone.until({ stage: 'signed' });
    await eventually(async () => expect(await resolver.isSecure(www)).toBe(true));
    expect(await verify()).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('DNSSEC of changed/TXT'),
    });

    // Its NSD goes on answering with the old key alone.
    await edges[1].stop();
    await zone.rollOver();
    const waiting = {
      stage: 'publishing_key',
      waiting_for: 'nodes',
      message: expect.stringContaining('for two.'),
    };
    await zone.until(waiting);
    await scene.sql(
      "UPDATE dnssec_checks SET notes = jsonb_set(notes::jsonb, '{progress,ttlSeconds}', '3') WHERE notes->>'stage' = 'publishing_key'",
    );
    const { config } = scene.stack.services;
    await config.stop('SIGKILL');
    await config.start();
    const frozenAt = rounds;
    await eventually(() => expect(rounds).toBeGreaterThan(frozenAt + 250));
    expect(await zone.status()).toMatchObject(waiting);
    edges[1].start();
    await pass('ds_ttl');
    await config.stop('SIGKILL');
    await config.start();
    await zone.until({ stage: 'removing_key' });
    await pass('ttl');
    expect((await zone.until({ stage: 'signed' })).keys).toHaveLength(1);
    expect(await resolver.isSecure(www)).toBe(true);

    await zone.turn('off');
    await pass('ds_ttl');
    await zone.until({ stage: 'unsigning' });
    await pass('ttl');
    await zone.until({ stage: 'off' });
    expect(await resolver.isSecure(www)).toBe(false);
    await stopAsking();
    expect(wrong, resolver.output().slice(-2000)).toEqual([]);
  },
);

test(
  'a zone signed by Knot moves in under the same trust anchor, and the resolvers tell of its DS',
  LONG,
  async () => {
    const daemons = useDaemons();
    const [folder, port] = [await daemons.folder(), await freePort()];
    const name = 'moved.example';
    writeFileSync(
      join(folder, `${name}.zone`),
      '@ 300 SOA ns1.fleet.example. h 2027010400 1 1 1 300\n@ 300 NS ns1.fleet.example.\nwww 300 A 192.0.2.1\n',
    );
    const knot = await startKnot(daemons, folder, port, name, 'dnssec-signing: on');
    const [ds] = (await ask(port, name, 'CDS')).answers.map(({ data }) =>
      decodeValue({ type: 43, data }),
    );
    const resolver = await startValidator(daemons, [name], `DS ${ds}`, [port]);
    expect(await resolver.isSecure(`www.${name}`)).toBe(true);

    await scene.stack.operator.call('createNode', { body: { name: 'placeholder', pool: 'moved' } });
    const zone = await scene.zone('moved', []);
    await scene.stack.operator.call('revokeNode', { params: { node: 'placeholder' } });
    const transfer = () => scene.ctl(`zones import ${name} --axfr 127.0.0.1:${port} --yes`);
    expect((await transfer()).stderr).toContain('dnssec import');
    const paths = readdirSync(join(folder, 'keys/keys')).map((file) =>
      join(folder, 'keys/keys', file),
    );
    const kskTag = Number(ds.split(' ')[0]);
    const isKsk = (path: string) =>
      readKeyFiles([{ private_key: readFileSync(path, 'utf8') }], name)[0].key.tag === kskTag;
    const imported = await scene.ctl(
      `dnssec import ${name} --yes`,
      ...paths.filter(isKsk),
      ...paths.filter((path) => !isKsk(path)),
    );
    expect([imported.code, (await transfer()).code]).toEqual([0, 0]);

    await knot.stop();
    await startNsd('moved', 'moved', port);
    await zone.set('new A 192.0.2.2');
    await zone.propagated();
    await eventually(async () =>
      expect(await resolver.answer(`new.${name}`)).toBe('NOERROR 192.0.2.2'),
    );
    expect(await resolver.isSecure(`new.${name}`)).toBe(true);

    const registry = (value: string) =>
      startUnbound(
        daemons,
        parentResolverPort,
        `local-zone: "example." static\nlocal-data: "example. SOA a. b. 1 1 1 1 1"\nlocal-data: "${name}. DS ${value}"`,
      );
    const wrongRegistry = await registry(ds.replace(/^\d+/, `${kskTag ^ 1}`));
    await zone.shorten('ttl');
    await zone.until({
      stage: 'awaiting_ds',
      ds: [ds],
      message: expect.stringContaining('resolvers'),
    });
    expect((await scene.ctl(`dnssec confirm ${name} --yes --stage awaiting_ds`)).stderr).toContain(
      'still see other DS',
    );
    await wrongRegistry.stop();
    await registry(ds);
    await zone.until({ stage: 'signed' });
  },
);

test(
  'stock secondaries serve a signed zone, also after the primary has lost its state',
  LONG,
  async () => {
    const daemons = useDaemons();
    const primary = await preparePrimary(scene.stack, daemons, 'stock', [
      'knot',
      'bind',
      'nsd',
      'powerdns',
    ]);
    const agent = primary.startAgent();
    await eventually(async () => {
      const { summary } = await scene.stack.operator.call('getFleet', { query: { pool: 'stock' } });
      expect(summary.synced).toBe(4);
    });
    for (const { name, port } of primary.servers)
      await scene.stack.operator.call('moveNode', {
        params: { node: name },
        body: { dns_address: `127.0.0.1:${port}` },
      });
    const zone = await scene.zone('stock', [
      'www A 192.0.2.1',
      '*.apps A 192.0.2.2',
      'away NS ns.example.net.',
    ]);
    primary.servers[2].tell('addzone', zone.name, 'tidemark');
    await zone.propagated();
    async function expectValid(...lines: string[]) {
      await zone.set(...lines);
      const { code, stdout, stderr } = await scene.ctl(`zones wait ${zone.name} --verify`);
      expect(code, stdout + stderr).toBe(0);
      const verified = await scene.ctl(
        `zones verify ${zone.name} x.apps/A x.apps/MX apps/A none/A away/NS`,
      );
      expect(verified.code, verified.stdout + verified.stderr).toBe(0);
    }
    await zone.sign();
    await expectValid('new A 192.0.2.3');
    await zone.rollOver();
    await expectValid('newer A 192.0.2.4');

    await agent.stop();
    for (const path of readdirSync(join(primary.folder, 'state'), { recursive: true }))
      if (path.includes('serials'))
        rmSync(join(primary.folder, 'state', path), { recursive: true, force: true });
    const serialOf = async () =>
      (await scene.sql(`SELECT serial FROM zones WHERE id = '${zone.id}'`))[0].serial;
    const before = await serialOf();
    primary.startAgent();
    await eventually(async () => expect(await serialOf()).not.toBe(before));
    await expectValid('newest A 192.0.2.5');
    const [{ dnskey }] = (await zone.status()).keys;
    for (const { port } of primary.servers) {
      const resolver = await startValidator(daemons, [zone.name], `DNSKEY ${dnskey}`, [port]);
      expect(await resolver.isSecure(`newest.${zone.name}`)).toBe(true);
    }
  },
);

test('a secondary that leaves the signatures out confirms no signed zone', LONG, async () => {
  const primary = await preparePrimary(scene.stack, useDaemons(), 'bare', ['powerdns'], {
    command_timeout: '2s',
  });
  const [server] = primary.servers;
  await server.stop();
  appendFileSync(join(server.folder, 'pdns.conf'), 'gsqlite3-dnssec=no\n');
  await server.start();
  primary.startAgent();
  const zone = await eventually(() => scene.zone('bare'));
  await zone.propagated();
  await zone.turn('on');
  await eventually(async () => {
    const { nodes } = await scene.stack.client.call('getPropagation', { params: zone.params });
    expect(nodes[0].rejection.reason).toContain('without signatures');
  });
});

test('--verify fails an edge that has the right records under a bad signature', async () => {
  await startNsd('forged', 'forged');
  const zone = await scene.zone('forged', ['www A 192.0.2.1', 'mail A 192.0.2.2']);
  await zone.sign();
  const verify = () => scene.ctl(`zones verify ${zone.name} www/A`);
  expect((await verify()).code).toBe(0);

  // An edge of its own, with the first one's file, but for one character of that signature.
  const daemons = useDaemons();
  const [folder, port] = [await daemons.folder(), await freePort()];
  const writer = await scene.node('forged-writer', 'forged');
  const file = await eventually(() => writer.file(zone.name));
  const signature = /^(www\S+\t\d+\tIN\tRRSIG\t.* )(\S)(\S+)$/m;
  const damaged = file.replace(
    signature,
    (_, head, first, rest) => head + (first === 'A' ? 'B' : 'A') + rest,
  );
  writeFileSync(join(folder, `${zone.name}.zone`), damaged);
  await startKnot(daemons, folder, port, zone.name);
  await scene.stack.operator.call('moveNode', {
    params: { node: 'forged-writer' },
    body: { dns_address: `127.0.0.1:${port}` },
  });
  await zone.propagated();
  const { code, stdout, stderr } = await verify();
  expect(stdout + stderr).toMatch(/forged-writer.*does not match the records/s);
  expect(code).not.toBe(0);
});
