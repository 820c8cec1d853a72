import { describe, expect, test } from 'vitest';
import { readVerdict, zonePath } from '../support/browser.ts';
import { eventually } from '../support/processes.ts';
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
  test('the link that `up` prints signs an operator in and leaves no token behind', async () => {
    const { stack } = dashboard;
    const printed = () => stack.services.config.process.output();
    const [link] = await eventually(() => [/http\S+#token=\S+/.exec(printed())[0]]);
    const { page } = await dashboard.open(link, null);
    await page.getByRole('link', { name: stack.org }).click();
    await page.getByRole('heading', { name: 'Zones', exact: true }).waitFor();
    await page.goBack();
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
    await enter(node.token);
    await expectText(page, 'This token is for nodes.');
    await enter(reader.token);
    expect(await readVerdict(page)).toBe('Version 1 is propagated');

    await stack.operator.call('deleteToken', { params: { token: reader.id } });
    await expectText(page, 'Your token is no longer valid.');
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
    const { page } = await dashboard.open('/');
    const listed = () => page.getByRole('table').getByRole('link').allTextContents();

    await page.getByRole('searchbox').fill('shop-');
    await eventually(async () => expect(await listed()).toEqual(names.slice(0, 50)));
    await page.getByRole('button', { name: 'Next' }).click();
    await eventually(async () => expect(await listed()).toEqual(names.slice(50)));
    await page.getByRole('searchbox').fill('P-100');
    await eventually(async () => expect(await listed()).toEqual([names[0]]));
    await page.getByRole('searchbox').fill('shop-');
    await eventually(async () => expect(await listed()).toEqual(names.slice(0, 50)));
    await page.getByRole('searchbox').fill('%');
    await expectText(page, 'No zone matches');

    await page.getByRole('searchbox').fill('151');
    await page.getByRole('link', { name: names[51] }).click();
    await page.getByRole('link', { name: 'Records' }).click();
    await expectText(page, '<script>alert(1)</script>');
    await page.getByRole('link', { name: 'Settings' }).click();
    await expectText(page, zones[51].id);
  });

  test('a diff that is cut short says how to see the rest', async () => {
    const { stack } = dashboard;
    const zone = await addZone(stack, 'long-diff.test', []);
    const changes = Array.from({ length: 502 }, (_, place) => ({
      op: 'add',
      name: `h${place}`,
      type: 'TXT',
      value: 'text',
    }));
    await stack.request('POST', `${zone.path}/changes`, { body: { changes } });
    const { page } = await dashboard.open(zonePath(stack.org, zone.name, 'history'));
    await expectText(page, 'This leaves out 2 record sets.');
    const text = await page.getByRole('article', { name: 'Version 2' }).innerText();
    expect(text).toContain('run tidemark ctl zones history long-diff.test 2 --org acme');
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
    await expectText(page, 'There is nothing to undo.');
    expect(await dialog.getByRole('button', { name: 'Roll back' }).isDisabled()).toBe(true);
  });
});
