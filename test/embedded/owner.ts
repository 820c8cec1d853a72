// A process that owns embedded servers, for tests to kill. Prints each server's URL and pid.
import { startEmbeddedServers } from '../support/embedded.ts';

const [dataDir = ''] = process.argv.slice(2);
const { postgres, redis, nats } = await startEmbeddedServers({ dataDir, durable: false });
const entries = Object.entries({ postgres, redis, nats }).map(([name, { url, pid }]) => [
  name,
  { url, pid },
]);
console.log(JSON.stringify(Object.fromEntries(entries)));
