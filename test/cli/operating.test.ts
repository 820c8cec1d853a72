import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ORG, useStack } from './harness.ts';
import { start } from './run.ts';

const { ctl, ctlAsOperator, api, addNode, addZone, stack } = useStack();

const isRevoked = async (node: string) =>
  (await api('getNode', { params: { node } })).revoked_at !== null;

describe('connecting', () => {
  it("uses an operator's only organisation, and asks which when there are two", async () => {
    const { items } = await api('listOrgs');
    for (const { name } of items)
      if (name !== ORG) await api('deleteOrg', { params: { org: name } });
    expect((await ctlAsOperator('zones create only.test --yes').ended).code).toBe(0);
    expect((await ctlAsOperator('orgs create other').ended).code).toBe(0);
    const { code, stderr } = await ctlAsOperator('zones list').ended;
    expect(code).toBe(2);
    expect(stderr).toContain('--org or TIDEMARK_ORG: acme, other');
  });

  it("falls back on the local file, and never sends that file's tokens elsewhere", async () => {
    const { url, operatorToken, token } = stack();
    const folder = await mkdtemp(join(tmpdir(), 'tidemark-data-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    const stores = { database_url: '', redis_url: '', nats_url: '' };
    const file = { url, operator_token: operatorToken, org: ORG, token, ...stores };
    await writeFile(join(folder, 'connection.json'), JSON.stringify(file));
    const env = { TIDEMARK_DATA: folder };

    expect((await start('ctl zones create local.test --yes', { env }).ended).code).toBe(0);
    const params = { org: ORG, zone: 'local.test', version: 1 };
    expect((await api('getVersion', { params })).author).toBe('deploy');
    expect((await start('ctl tokens list', { env }).ended).code).toBe(0);

    const elsewhere = { ...env, TIDEMARK_URL: `${url}/elsewhere` };
    const { code, stderr } = await start('ctl zones list', { env: elsewhere }).ended;
    expect(code).toBe(2);
    expect(stderr).toContain('TIDEMARK_URL is set but TIDEMARK_TOKEN is not');
  });

  it('exits 1 with the problem when the server refuses', async () => {
    const { code, stdout } = await ctl('nodes list --json').ended;
    expect(code).toBe(1);
    expect(JSON.parse(stdout).error).toMatchObject({ code: 'forbidden', status: 403 });
  });
});

describe('nodes', () => {
  it('says what a node is stuck on', async () => {
    const node = await addNode('stuck-1', 'stuck');
    const { zone_id } = await addZone('stuck.test', ['stuck']);
    await node.sync([{ zone_id, version: 1, serving_version: null, reason: 'disk full' }]);
    const { stdout } = await ctlAsOperator('nodes show stuck-1').ended;
    expect(stdout).toMatch(/It rejects 1 zone\..*stuck\.test +1 +- +disk full/s);
  });

  it("asks before revoking a pool's last node, and only then", async () => {
    await addNode('pair-1', 'pair');
    await addNode('pair-2', 'pair');
    expect((await ctlAsOperator('nodes revoke pair-1').ended).code).toBe(0);
    expect((await ctlAsOperator('nodes revoke pair-2').ended).code).toBe(2);
    expect(await isRevoked('pair-2')).toBe(false);
    await ctlAsOperator('nodes revoke pair-2', { terminal: true }).answer('y');
    expect(await isRevoked('pair-2')).toBe(true);
  });

  it('prunes silent nodes, but not one that comes back while it asks', async () => {
    await addNode('dead-1', 'quiet');
    const late = await addNode('late-1', 'quiet');
    const silence = async () =>
      (await api('getFleet', { query: { node: 'late-1' } })).nodes[0].silent_seconds;
    await expect.poll(silence, { timeout: 60_000 }).toBeGreaterThan(1);

    const none = await ctlAsOperator('nodes prune --silent-for 24h --yes').ended;
    expect(none.stdout).toContain('No offline node');
    const run = ctlAsOperator('nodes prune --silent-for 1s --pool quiet', { terminal: true });
    const { code, stderr } = await run.answer('y', () => late.sync());
    expect(code).toBe(0);
    expect(stderr).toContain('Revoke 2 nodes, leaving no node in quiet?');
    expect([await isRevoked('dead-1'), await isRevoked('late-1')]).toEqual([true, false]);
  });
});

describe('tokens', () => {
  it('prints just the secret, which rotating replaces', async () => {
    const works = async ({ stdout }) => {
      const headers = { authorization: `Bearer ${stdout.trim()}` };
      return (await fetch(`${stack().url}/v1/whoami`, { headers })).ok;
    };
    const created = await ctlAsOperator(`tokens create viewer --role read --org ${ORG}`).ended;
    expect(await works(created)).toBe(true);
    const rotated = await ctlAsOperator('tokens rotate viewer').ended;
    expect([await works(created), await works(rotated)]).toEqual([false, true]);
  });

  it('makes a join token for a pool, with an expiry', async () => {
    const run = ctlAsOperator('tokens create --role join --pool eu --expires-in 2h --json');
    const token = JSON.parse((await run.ended).stdout);
    expect(token).toMatchObject({ role: 'join', pool: 'eu' });
    const lifetimeMs = Date.parse(token.expires_at) - Date.parse(token.created_at);
    expect(lifetimeMs / 3_600_000).toBeCloseTo(2, 1);
  });
});
