import type { PollAnswer, PollRequest, ZoneBody } from '@tidemark/contracts';
import type { Stack } from './stack.ts';

/** A node that polls only when a test tells it to. */
export class ScriptedNode {
  readonly #stack: Stack;
  readonly id: string;
  readonly name: string;
  readonly token: string;
  readonly zones = new Map<string, ZoneBody>();
  /** The configuration that it holds, confirmed or not. */
  cursor: string | null = null;

  constructor(stack: Stack, issued: { id: string; name: string; token: string }) {
    this.#stack = stack;
    this.id = issued.id;
    this.name = issued.name;
    this.token = issued.token;
  }

  static async create(stack: Stack, name: string, pool = 'default') {
    return new ScriptedNode(
      stack,
      await stack.operator.call('createNode', { body: { name, pool } }),
    );
  }

  /** One poll, whose answer is returned and not applied. */
  poll(fields: Partial<PollRequest> = {}) {
    const body = { applied: this.cursor, ...fields };
    return this.#stack.request('POST', '/v1/edge/poll', { token: this.token, body });
  }

  /** Applies everything up to the present, without confirming it. Returns the pages. */
  async fetch(fields: Partial<PollRequest> = {}): Promise<PollAnswer[]> {
    const pages: PollAnswer[] = [];
    do {
      const { status, body } = await this.poll({ ...fields, after: pages.at(-1)?.cursor });
      if (status !== 200) throw new Error(`${this.name} got ${status}: ${JSON.stringify(body)}`);
      pages.push(body);
    } while (pages.at(-1)?.more);

    for (const page of pages) {
      if (page.reset) this.zones.clear();
      for (const id of page.removed) this.zones.delete(id);
      for (const zone of page.zones) this.zones.set(zone.zone_id, zone);
      this.cursor = page.cursor;
    }
    return pages;
  }

  /** Applies and confirms, waiting for news first if `expectNews` is set. */
  async sync({
    expectNews = false,
    ...report
  }: Partial<PollRequest> & { expectNews?: boolean } = {}) {
    await this.fetch({ wait: expectNews ? 30 : 0 });
    const { status } = await this.poll(report);
    if (status !== 200) throw new Error(`${this.name} could not confirm: ${status}`);
  }
}
