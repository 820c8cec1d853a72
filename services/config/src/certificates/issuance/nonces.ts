import { sleep } from '@tidemark/timing';
import type acme from 'acme-client';

const MOST_KEPT = 32;
const FRESH_FOR_MS = 20_000;
/** Let's Encrypt allows 20 requests for a nonce each second. */
const REQUEST_GAP_MS = 100;

/** The library asks for a new nonce before each request. Every answer brings one, which spares that. */
export class Nonces {
  #kept: { nonce: string; atMs: number }[] = [];
  #nextRequestMs = 0;

  keep(nonce: unknown): void {
    if (typeof nonce !== 'string') return;
    this.#kept = [...this.#kept, { nonce, atMs: performance.now() }].slice(-MOST_KEPT);
  }

  /** The library has no option for this. */
  supply(client: acme.Client): void {
    const http: { getNonce(): Promise<string> } = Reflect.get(client, 'http');
    const request = http.getNonce.bind(http);
    http.getNonce = async () => {
      const nowMs = performance.now();
      const newest = this.#kept.pop();
      if (newest && nowMs - newest.atMs < FRESH_FOR_MS) return newest.nonce;
      const turnMs = Math.max(nowMs, this.#nextRequestMs);
      this.#nextRequestMs = turnMs + REQUEST_GAP_MS;
      await sleep(turnMs - nowMs);
      return request();
    };
  }
}
