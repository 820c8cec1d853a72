import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchBrowser, openDashboard, type Tab } from '../support/browser.ts';
import { eventually } from '../support/processes.ts';
import { type Stack, startStack } from '../support/stack.ts';

/** A stack and a browser for one file. Any test whose page breaks the CSP or throws fails. */
export function useDashboard(env: NodeJS.ProcessEnv = {}) {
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
    expect(used.flatMap((tab) => tab.problems)).toEqual([]);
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
  };
}

export function expectText(page: Page, text: string) {
  return eventually(async () => expect(await page.locator('body').innerText()).toContain(text));
}
