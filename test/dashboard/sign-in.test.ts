import { spawn } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { freePort } from '@tidemark/embedded';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../agent/folder-node.ts';
import { ROOT } from '../interfaces/programs.ts';
import { zonePath } from '../support/browser.ts';
import { providerSettings, startProvider } from '../support/oidc-provider.ts';
import { eventually, runCommand, startCommand } from '../support/processes.ts';
import { query } from '../support/query.ts';
import { setScene } from '../support/scene.ts';
import { button, expectText, findViolations, useDashboard } from './harness.ts';

const port = await freePort();
const dashboard = useDashboard(providerSettings(port), { leavesOrigin: true });

let provider: Awaited<ReturnType<typeof startProvider>>;
beforeAll(async () => {
  const { stack } = dashboard;
  expect(
    (await stack.request('POST', '/v1/sign-in/start', { body: { redirect_uri: stack.url } })).body
      .detail,
  ).toContain('TIDEMARK_OIDC_ISSUER');
  provider = await startProvider(port, `${stack.url}/sign-in`);
});
afterAll(() => provider?.stop());

async function enterName(page: Page, name: string) {
  await page.getByLabel('Name').fill(name);
  await page.keyboard.press('Enter');
}

/** `change` sees the request that trades the code, and gives what is sent in its place. */
async function signIn(name: string, path = '/', change = async (body) => body) {
  const { page } = await dashboard.open(path, null);
  await page.route('**/v1/sign-in', async (route) => {
    const body = route.request().postDataJSON();
    await route.continue(body ? { postData: await change(body) } : {});
  });
  await button(page, 'Sign in with your account').click();
  await enterName(page, name);
  return page;
}

const signInsOf = (name: string) =>
  query(dashboard.stack.databaseUrl, `SELECT FROM tokens WHERE subject = '${name}'`);

test('a person signs in at the page that they asked for, is named in the history, and signs out', async () => {
  const { stack } = dashboard;
  const { zone } = await setScene(stack);
  const path = zonePath(stack.org, zone.name, 'records');
  const page = await signIn('bo', path);
  await expectText(page, 'bo@example.com · write');
  expect(page.url()).toBe(stack.url + path);
  await button(page, 'Add a record').click();
  await page.getByLabel('Name', { exact: true }).fill('www');
  await page.getByLabel('Value', { exact: true }).fill('192.0.2.1');
  await button(page, 'Review').click();
  await button(page, 'Apply').click();
  await expectText(page, 'Version 2');
  expect((await stack.request('GET', `${zone.path}/versions`)).body.items[0].author).toBe(
    'bo@example.com',
  );
  const audit = await stack.request('GET', '/v1/orgs/acme/audit?actor=BO@example.com');
  expect(audit.body.items.map(({ action }) => action)).toEqual(['zone.changed', 'token.created']);

  await button(page, 'Sign out').click();
  await button(page, 'Sign in with your account').waitFor();
  expect([await signInsOf('bo'), await findViolations(page)]).toEqual([[], []]);

  await stack.operator.call('createOrg', { body: { name: 'other' } });
  await expectText(await signIn('bo', '/orgs/other'), 'bo@example.com · read');
});

test('somebody in no mapped group gets nothing', async () => {
  await expectText(await signIn('cy'), 'cy@example.com is in no group that has a role here');
  expect(await signInsOf('cy')).toEqual([]);
});

test('a wrong, replayed or expired code, and the link of another tab, sign nobody in', async () => {
  const { stack } = dashboard;
  const refusal = 'the code is wrong, used or expired';
  const wrong = (body) => ({ ...body, callback_url: body.callback_url.replace('code=', 'code=x') });
  await expectText(await signIn('ada', '/', wrong), refusal);
  const otherVerifier = (body) => ({ ...body, verifier: 'v'.repeat(43) });
  await expectText(await signIn('ada', '/', otherVerifier), 'belongs to another sign-in');

  provider.lifetimes.codeSeconds = 1;
  async function late(body) {
    const endsAtMs = Date.now() + 1000;
    await eventually(() => expect(Date.now()).toBeGreaterThan(endsAtMs));
    return body;
  }
  await expectText(await signIn('ada', '/', late), refusal);
  provider.lifetimes.codeSeconds = 60;
  expect(await signInsOf('ada')).toEqual([]);

  let used: { callback_url: string };
  await expectText(await signIn('ada', '/', (body) => (used = body)), 'ada@example.com · operator');
  expect(await stack.request('POST', '/v1/sign-in', { token: null, body: used })).toMatchObject({
    status: 401,
    body: { detail: expect.stringContaining(refusal) },
  });
  await expectText(
    (await dashboard.open(used.callback_url, null)).page,
    'This tab did not begin that sign-in',
  );
  expect(await signInsOf('ada')).toHaveLength(1);
});

test('`tidemark login` gives ctl a token that expires, and `logout` ends it', async () => {
  const { stack } = dashboard;
  const env = { TIDEMARK_DATA: join(temporaryFolder(), 'data') };
  const login = startCommand(['login', stack.url, '--no-browser'], env);
  onTestFinished(async () => void (await login.stop()));
  const [link] = await eventually(() => [/http\S+/.exec(login.output())[0]]);
  const { page } = await dashboard.open(link, null);
  await enterName(page, 'ada');
  await expectText(page, 'go back to your terminal');
  expect((await login.finished).stdout).toMatch(
    /Signed in as ada@example.com, with the role operator in every organisation, until 2/,
  );
  expect(statSync(join(env.TIDEMARK_DATA, 'login.json')).mode & 0o777).toBe(0o600);

  const ctl = (words: string, more = {}) =>
    runCommand(['ctl', ...words.split(' ')], { ...env, ...more });
  await ctl('orgs create by-ada');
  expect((await ctl('audit --subject by-ada')).stdout).toContain('ada@example.com');
  expect((await ctl('orgs list', { TIDEMARK_URL: provider.issuer })).stderr).toContain(
    'TIDEMARK_TOKEN is not',
  );

  const before = await signInsOf('ada');
  expect((await runCommand(['logout'], env)).stdout).toContain('Signed out');
  expect([(await ctl('orgs list')).code, (await signInsOf('ada')).length]).toEqual([
    2,
    before.length - 1,
  ]);
});

test('with a browser on another machine, its last address is pasted', async () => {
  const args = [
    join(ROOT, 'dist/tidemark.js'),
    'login',
    dashboard.stack.url,
    '--no-browser',
    '--org',
    'acme',
  ];
  const login = spawn(process.execPath, args, { env: { TIDEMARK_DATA: temporaryFolder() } });
  onTestFinished(() => void login.kill());
  let prompt = '';
  login.stderr.on('data', (chunk) => (prompt += chunk));
  const { page } = await dashboard.open(await eventually(() => /http\S+/.exec(prompt)[0]), null);
  await page.route(/:\d+\/\?code=/, (route) => {
    login.stdin.write(`nonsense\n${route.request().url()}\n`);
    return route.abort();
  });
  await enterName(page, 'bo');
  expect(await text(login.stdout)).toContain('with the role write in acme');
  expect(prompt).toContain('not the address of this sign-in');
});
