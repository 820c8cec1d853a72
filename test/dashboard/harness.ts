import axe from 'axe-core';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchBrowser, openDashboard, type Tab } from '../support/browser.ts';
import { eventually } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';

/** A stack and a browser for one file. Any test whose page breaks the CSP or throws fails. */
export function useDashboard(env: NodeJS.ProcessEnv = {}, { leavesOrigin = false } = {}) {
  const tabs: Tab[] = [];
  let stack: Stack;
  let browser: Browser;

  beforeAll(async () => {
    browser = await launchBrowser();
    stack = await startStack({ env });
  });
  afterEach(async () => {
    const used = tabs.splice(0);
    for (const { page } of used) await page.context().close();
    const isExpected = (problem: string) =>
      leavesOrigin && problem.startsWith('requested http://127.0.0.1:');
    expect(used.flatMap((tab) => tab.problems).filter((each) => !isExpected(each))).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await stack?.stop();
  });

  return {
    get stack() {
      return stack;
    },
    /** Signs in with the organisation's write token unless given another, or null for none. */
    async open(path: string, token: string | null = stack.token, options?: BrowserContextOptions) {
      const server = { url: stack.url, token: token ?? undefined };
      const tab = await openDashboard(browser, server, path, options);
      tabs.push(tab);
      return tab;
    },
    /** Another tab of the same browser profile. */
    async openBeside(page: Page, path: string) {
      const other = await page.context().newPage();
      await other.goto(path);
      return other;
    },
  };
}

export function expectText(page: Page, text: string) {
  return eventually(async () => expect(await page.locator('body').innerText()).toContain(text));
}

/** What axe finds wrong with the page as it is now, by WCAG 2.2 AA and its own best practices. */
export async function findViolations(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    // Axe would fetch the style sheets again, which the policy forbids.
    const { violations } = await globalThis.axe.run({ preload: false });
    return violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`),
    );
  });
}

export function button(within: Page | Locator, name: string) {
  return within.getByRole('button', { name, exact: true });
}
