import { describe, expect, test } from 'vitest';
import { readVerdict, zonePath } from '../support/browser.ts';
import { eventually, runCommand } from '../support/processes.ts';
import { addZone, setScene } from '../support/scene.ts';
import { expectText, useDashboard } from './harness.ts';

const dashboard = useDashboard();

function createReadToken() {
  const { operator, org } = dashboard.stack;
  return operator.call('createOrgToken', { params: { org }, body: { name: 'wall', role: 'read' } });
}

describe('serving', () => {
  test('the page is never cached, assets are for good, and the API keeps its 404s', async () => {
    const { request } = dashboard.stack;
    const page = await request('GET', '/orgs/acme/zones/example.com/history', { token: null });
    expect(page.status).toBe(200);
    expect(page.headers.get('cache-control')).toBe('no-store');
    expect(page.headers.get('content-security-policy')).toMatch(/^default-src 'none'/);
    expect(page.headers.get('content-security-policy')).not.toContain('unsafe');

    const script = await request('GET', /\/assets\/[^"]+\.js/.exec(page.body)[0]);
    expect(script.headers.get('content-encoding')).toBe('gzip');
    expect(script.headers.get('vary')).toMatch(/accept-encoding/i);
    expect(script.headers.get('cache-control')).toContain('immutable');

    for (const path of ['/v1', '/v1/nothing', '/assets/gone.js']) {
      expect(await request('GET', path)).toMatchObject({
        status: 404,
        body: { code: 'not_found' },
      });
    }
  });

  test('the browser enforces the policy, and these tests would hear of a violation', async () => {
    const { page, problems } = await dashboard.open('/', null);
    await page.evaluate(() => {
      document.head.append(Object.assign(document.createElement('style'), { textContent: 'p{}' }));
    });
    await eventually(() => expect(problems).toEqual(['style-src-elem blocked inline']));
    problems.length = 0;
  });
});

describe('signing in', () => {
  test("a proxy's refusal is not taken for the server's word on the token", async () => {
    const { page } = await dashboard.open('/');
    await page.getByRole('heading', { name: 'Overview' }).waitFor();
    await page.route('**/v1/**', (route) => route.fulfill({ status: 403, body: '<h1>No</h1>' }));
    await page.reload();
    await expectText(page, 'The server does not answer');
    await page.unrouteAll();
    await page.getByRole('heading', { name: 'Overview' }).waitFor();
  });

  test('the link that `up` prints signs an operator in and leaves no token behind', async () => {
    const { stack } = dashboard;
    const printed = () => stack.services.config.process.output();
    const [link] = await eventually(() => [/http\S+#token=\S+/.exec(printed())[0]]);
    const { page } = await dashboard.open(link, null);
    await page.getByRole('heading', { name: 'Overview' }).waitFor();
    expect(page.url()).toBe(`${stack.url}/`);

    await page.getByRole('link', { name: 'Fleet' }).click();
    await page.getByRole('button', { name: 'Use the dark theme' }).click();
    await page.reload();
    await page.getByRole('button', { name: 'Use the light theme' }).waitFor();
    await page.getByRole('button', { name: 'Sign out' }).click();
    await expectText(page, 'Sign in to Tidemark');
    expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(
      stack.operatorToken,
    );
  });

  test('a shared link asks for a token, explains bad ones, and ends with its token', async () => {
    const { stack } = dashboard;
    const { zone, node } = await setScene(stack);
    const reader = await createReadToken();
    const { page } = await dashboard.open(zonePath(stack.org, zone.name), null);
    async function enter(token: string) {
      await page.getByLabel('Token', { exact: true }).fill(token);
      await page.keyboard.press('Enter');
    }

    await enter('wrong');
    await expectText(page, 'The server does not know this token.');
    await enter('two words');
    await expectText(page, 'has spaces or other characters');
    await enter('x'.repeat(100_000));
    await expectText(page, 'too long to be a token');
    await enter(node.token);
    await expectText(page, 'This token is for nodes.');
    await enter(reader.token);
    expect(await readVerdict(page)).toBe('Version 1 is propagated');

    await stack.operator.call('deleteToken', { params: { token: reader.id } });
    await expectText(page, 'Your token is no longer valid.');
  });

  test('a link does not cost the remembered token, and signing out ends every tab’s', async () => {
    const { stack } = dashboard;
    const { page } = await dashboard.open('/', null);
    await page.getByLabel('Token', { exact: true }).fill(stack.token);
    await page.getByLabel('Stay signed in').check();
    await page.keyboard.press('Enter');
    await expectText(page, 'deploy · write');
    await page.goto('/zones#token=dead');
    await expectText(page, 'signed in with your earlier token');

    const second = await dashboard.openBeside(page, `/#token=${stack.operatorToken}`);
    await second.getByRole('link', { name: 'Fleet' }).waitFor();
    await page.reload();
    await expectText(page, 'deploy · write');
    await page.getByRole('button', { name: 'Sign out' }).click();
    await expectText(second, 'Sign in to Tidemark');
    await second.reload();
    await expectText(second, 'Sign in to Tidemark');
  });

  test('a page that is loaded during a 503 comes back by itself', async () => {
    const { page } = await dashboard.open('/');
    for (const [path, sign] of [
      ['**/v1/**', 'The server does not answer'],
      ['**/audit?*', 'Lost contact'],
    ]) {
      await page.route(path, (route) => route.fulfill({ status: 503 }));
      await page.goto('/audit');
      await expectText(page, sign);
      await page.unrouteAll();
      await expectText(page, 'token.created');
    }
  });

  test('a read token gets no rollback, no fleet and no other organisation', async () => {
    const { stack } = dashboard;
    const { zone } = await setScene(stack);
    await zone.change();
    const { token } = await createReadToken();
    const { page } = await dashboard.open(zonePath(stack.org, zone.name, 'history'), token);
    await page.getByRole('article', { name: 'Version 1' }).waitFor();
    expect(await page.getByRole('button', { name: /Roll back/ }).count()).toBe(0);
    expect(await page.getByRole('link', { name: 'Fleet' }).count()).toBe(0);

    await page.goto('/fleet');
    await expectText(page, 'Your token cannot see this');
    await page.goto(zonePath('default', zone.name));
    await expectText(page, 'Not found');
  });
});

describe('zones', () => {
  test('are paged and searched on the server, and their records and settings can be read', async () => {
    const { stack } = dashboard;
    const names = Array.from({ length: 52 }, (_, place) => `shop-${100 + place}.test`);
    const zones = [];
    for (const name of names) zones.push(await addZone(stack, name, ['default']));
    await zones[51].change('<script>alert(1)</script>');
    const { page } = await dashboard.open('/zones');
    const listed = () => page.getByRole('table').getByRole('link').allTextContents();

    await page.getByRole('searchbox').fill('shop-');
    await eventually(async () => expect(await listed()).toEqual(names.slice(0, 50)));
    await page.getByRole('button', { name: 'Next' }).press('Enter');
    await eventually(async () => expect(await listed()).toEqual(names.slice(50)));
    expect(await page.locator(':focus').boundingBox()).toSatisfy(({ y }) => y > 0 && y < 720);
    await page.getByRole('link', { name: names[50] }).click();
    await readVerdict(page);
    await page.goBack();
    await page.reload();
    await expectText(page, 'Page 2');
    await eventually(async () => expect(await listed()).toEqual(names.slice(50)));

    const held = [];
    await page.route('**/zones?*', (route) => void held.push(route));
    await page.getByRole('button', { name: 'Previous' }).click();
    await expectText(page, 'Loading');
    expect(await listed()).toEqual([]);
    await eventually(() => expect(held).not.toEqual([]));
    await page.unrouteAll();
    await eventually(async () => expect(await listed()).toEqual(names.slice(0, 50)));
    await page.getByRole('searchbox').fill('P-100');
    await eventually(async () => expect(await listed()).toEqual([names[0]]));
    await page.getByRole('searchbox').fill('shop-');
    await eventually(async () => expect(await listed()).toEqual(names.slice(0, 50)));
    await page.getByRole('searchbox').fill('%41');
    await expectText(page, 'No zone’s name contains “%41”');

    await page.getByRole('searchbox').fill('151');
    await page.getByRole('link', { name: names[51] }).click();
    await page.getByRole('link', { name: 'Records' }).click();
    await expectText(page, '<script>alert(1)</script>');
    await page.getByRole('link', { name: 'Settings' }).click();
    await expectText(page, zones[51].id);
  });

  test('are found by their Unicode name in any organisation, and shown with their punycode', async () => {
    const { stack } = dashboard;
    await stack.operator.call('createOrg', { body: { name: 'verlag' } });
    await stack.operator.call('createZone', {
      params: { org: 'verlag' },
      body: { name: 'bücher.example' },
    });
    const { page } = await dashboard.open('/', stack.operatorToken);
    await page.getByRole('searchbox').fill('ÜCHER.example.');
    await page.keyboard.press('Enter');
    await page.getByRole('link', { name: 'bücher.example xn--bcher-kva.example' }).waitFor();
    expect(await page.getByRole('table').innerText()).toMatch(/verlag\s+Stuck/);

    for (const search of ['bu\u0308cher', 'cher.ex', 'xn--bcher-kva.example.']) {
      const env = { ...stack.ctlEnv, TIDEMARK_TOKEN: stack.operatorToken };
      const { stdout } = await runCommand(
        ['ctl', 'zones', 'list', '--all-orgs', '--search', search],
        env,
      );
      expect(stdout).toMatch(/^ZONE.*\nxn--bcher-kva.example \(bücher.example\) +verlag.*\n$/);
    }
  });

  test('the history of a deleted zone says who deleted it, with the year, and offers no rollback', async () => {
    const { stack } = dashboard;
    const { zone } = await setScene(stack);
    const { page } = await dashboard.open(zonePath(stack.org, zone.name));
    await readVerdict(page);
    await zone.delete();
    await page.getByRole('link', { name: 'History' }).click();
    await expectText(page, 'Deleted by deploy');

    const year = new Date().getFullYear();
    await page.clock.setFixedTime(`${year + 2}-06-01`);
    for (const reference of [zone.name, zone.id]) {
      await page.goto(zonePath(stack.org, reference, 'history'));
      expect(await page.getByRole('article', { name: 'Version 2' }).innerText()).toMatch(
        new RegExp(`Deleted by deploy · .*${year}`),
      );
      expect(await page.getByRole('navigation', { name: 'Zone' }).innerText()).toContain(zone.name);
      expect(await page.getByRole('button', { name: /Roll back/ }).count()).toBe(0);
    }
  });

  test('a rollback shows its diff, does only what it showed, and leads to its propagation', async () => {
    const { stack } = dashboard;
    const { zone, node } = await setScene(stack);
    await zone.change('good');
    await zone.change('bad');
    const { page } = await dashboard.open(zonePath(stack.org, zone.name, 'history'));
    const dialog = page.getByRole('dialog');
    const diff = () => dialog.getByRole('listitem').allTextContents();

    await page.getByRole('button', { name: 'Roll back to version 2' }).click();
    await eventually(async () =>
      expect(await diff()).toEqual(['−removed @ 300 TXT bad', '+added @ 300 TXT good']),
    );
    await zone.change('worse');
    await dialog.getByLabel('Reason').fill('<i>Undo</i>');
    await page.keyboard.press('Enter');
    await expectText(page, 'The zone changed while you were reading');
    expect(await diff()).toEqual(['−removed @ 300 TXT worse', '+added @ 300 TXT good']);
    expect((await zone.propagation()).desired_version).toBe(4);

    await dialog.getByRole('button', { name: 'Roll back' }).click();
    expect(await readVerdict(page)).toBe('Version 5 is not propagated');
    expect(await page.locator(':focus').innerText()).toBe('Propagation');
    await node.sync({ expectNews: true });
    await expectText(page, 'Version 5 is propagated');
    expect(node.zones.get(zone.id).records).toMatchObject([{ content: ['good'] }]);

    await page.getByRole('link', { name: 'History' }).click();
    const newest = page.getByRole('article', { name: 'Version 5' });
    expect(await newest.innerText()).toMatch(/<i>Undo<\/i>\s+deploy.* Rollback to version 2/);
    await page.getByRole('button', { name: 'Roll back to version 2' }).click();
    await expectText(page, 'There is nothing to change.');
    expect(await dialog.getByRole('button', { name: 'Roll back' }).isDisabled()).toBe(true);
  });
});
