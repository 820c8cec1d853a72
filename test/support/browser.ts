import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findPrograms, type Program } from '@tidemark/embedded';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';

const ACTION_DEADLINE_MS = 60_000;

export async function findChromium(onProgress?: (message: string) => void): Promise<Program> {
  return (await findPrograms(['chromium'], { onProgress })).chromium;
}

/** Headless Chromium, the machine's own or one unpacked for the tests. */
export async function launchBrowser(): Promise<Browser> {
  const program = await findChromium();
  const dir = await mkdtemp(join(tmpdir(), 'tidemark-browser-'));
  const browser = await chromium.launch({
    executablePath: program.path,
    env: { ...process.env, ...program.env, ...(await fontEnvironment(program, dir)) },
    args: ['--disable-gpu', '--disable-quic'],
  });
  browser.on('disconnected', () => rm(dir, { recursive: true, force: true }));
  return browser;
}

/** Fonts that were unpacked with Chromium are not where it looks, and it needs at least one. */
async function fontEnvironment({ root }: Program, dir: string) {
  const unpackedFonts = join(root, 'usr/share/fonts');
  if (root === '/' || !existsSync(unpackedFonts)) return {};
  const inXml = (path: string) => path.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const file = join(dir, 'fonts.conf');
  await writeFile(
    file,
    `<fontconfig>
      <dir>${inXml(unpackedFonts)}</dir>
      <cachedir>${inXml(dir)}</cachedir>
      <include ignore_missing="yes">${inXml(join(root, 'etc/fonts/conf.d'))}</include>
    </fontconfig>`,
  );
  return { FONTCONFIG_FILE: file };
}

export interface Tab {
  page: Page;
  /** Uncaught errors, Content-Security-Policy violations and requests to other origins. */
  problems: string[];
}

/** A page in a browser profile of its own, signed in through the link if `token` is given. */
export async function openDashboard(
  browser: Browser,
  { url, token }: { url: string; token?: string },
  path = '/',
  options: BrowserContextOptions = {},
): Promise<Tab> {
  const profile = await browser.newContext({ baseURL: url, locale: 'en-GB', ...options });
  const page = await profile.newPage();
  page.setDefaultTimeout(ACTION_DEADLINE_MS);
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(String(error)));
  page.on('request', (request) => {
    if (!request.url().startsWith(`${url}/`)) problems.push(`requested ${request.url()}`);
  });
  await page.exposeFunction('reportViolation', (text: string) => problems.push(text));
  await page.addInitScript(() => {
    addEventListener('securitypolicyviolation', (event) => {
      reportViolation(`${event.violatedDirective} blocked ${event.blockedURI}`);
    });
  });
  await page.goto(token === undefined ? path : `${path}#token=${token}`);
  return { page, problems };
}

export function zonePath(org: string, zone: string, section = 'propagation'): string {
  return `/orgs/${org}/zones/${zone}/${section}`;
}

/** The verdict as the propagation page words it, such as "Version 2 is propagated". */
export function readVerdict(page: Page): Promise<string> {
  return page.getByRole('region', { name: 'Verdict' }).getByRole('heading').innerText();
}

/** The rows of the node table that are on screen, each by its column headings. */
export function readNodes(page: Page): Promise<Record<string, string>[]> {
  return page
    .getByRole('table', { name: 'Nodes' })
    .evaluate((table) =>
      [...table.querySelectorAll('tr:has([data-label])')].map((row) =>
        Object.fromEntries([...row.children].map((cell) => [cell.dataset.label, cell.textContent])),
      ),
    );
}
