import { once } from 'node:events';
import { createServer } from 'node:http';
import { freePort } from '@tidemark/embedded';
import { shellWord } from '../server/launchers.ts';
import type { LocalStack } from '../server/local-stack.ts';

export const LOOPBACK = '127.0.0.1';

const ASK_ORIGIN = `
  const { origin } = JSON.parse(fs.readFileSync(process.env.TIDEMARK_FILE, "utf8")).settings;
  fetch(origin + process.env.TIDEMARK_CHECK_PATH, { redirect: "manual" }).then(
    (answer) => { console.log("tidemark-check:", String(answer.status)); process.exit(0); },
    (error) => { console.log(error.cause?.message ?? error.message); process.exit(1); },
  );`;

/** A `verify` command for a node with no proxy: it sends a rollout's checks to the origin in its file. */
export const CHECK_AT_ORIGIN = `[ -z "$TIDEMARK_CHECK_PATH" ] || ${shellWord(process.execPath)} -e ${shellWord(ASK_ORIGIN)}`;

/** Returns its URL. */
export async function startOrigin(
  stack: LocalStack,
  status: number,
  text: string,
): Promise<string> {
  const server = createServer((_request, response) => {
    response.writeHead(status, { 'content-type': 'text/plain' }).end(`${text}\n`);
  });
  const port = await freePort();
  await once(server.listen(port, LOOPBACK), 'listening');
  stack.onStop(async () => server.close().closeAllConnections());
  return `http://${LOOPBACK}:${port}`;
}
