import { freePort } from '@tidemark/embedded';
import { expect } from 'vitest';
import { eventually } from '../support/processes.ts';

/** A `health_listen` address, and a balancer's view of it. */
export async function healthCheck() {
  const listen = `127.0.0.1:${await freePort()}`;
  async function ask(): Promise<string> {
    const response = await fetch(`http://${listen}/`, { headers: { connection: 'close' } });
    return `${response.status} ${(await response.text()).trim()}`;
  }
  return {
    listen,
    ask,
    becomes: (answer: string) => eventually(async () => expect(await ask()).toBe(answer)),
  };
}
