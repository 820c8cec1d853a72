import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Started, startCommand, whileRunning } from '../../support/processes.ts';
import { startTestServers } from '../../support/servers.ts';

/** A node that is behind soon stays `lagging`, and none goes offline while a test runs. */
const TIMING = {
  TIDEMARK_POLL_INTERVAL: '1s',
  TIDEMARK_LAGGING_AFTER: '2s',
  TIDEMARK_OFFLINE_AFTER: '1h',
};

export type ControlPlane = Awaited<ReturnType<typeof prepareControlPlane>>;

/** Empty stores and folders, which can be filled before anything starts and adds to them. */
export async function prepareControlPlane() {
  const servers = await startTestServers();
  const dir = await mkdtemp(join(tmpdir(), 'tidemark-stored-'));
  const agentDir = join(dir, 'agent');
  const started: Started[] = [];

  function start(args: string[], env: NodeJS.ProcessEnv) {
    const command = startCommand(args, env);
    started.push(command);
    return command;
  }

  return {
    servers,
    dir,
    agentDir,
    up() {
      const up = start(['up', '--data', dir, '--port', '0'], {
        ...TIMING,
        TIDEMARK_SECRET_KEY: 'test-value-not-a-secret-of-the-fixture',
        TIDEMARK_DATABASE_URL: servers.databaseUrl,
        TIDEMARK_REDIS_URL: servers.redisUrl,
        TIDEMARK_NATS_URL: servers.natsUrl,
      });
      return whileRunning(up, async () =>
        JSON.parse(await readFile(join(dir, 'connection.json'), 'utf8')),
      );
    },
    startAgent: (url: string, token: string) =>
      start(['agent', '--dir', join(agentDir, 'zones')], {
        TIDEMARK_URL: url,
        TIDEMARK_TOKEN: token,
      }),
    async stop() {
      await Promise.all(started.map((command) => command.stop('SIGKILL')));
      await servers.stop();
      await rm(dir, { recursive: true, force: true });
    },
  };
}

/** A GET, or with a body a POST. */
export async function ask(url: string, token: string, path: string, body?: object) {
  const response = await fetch(url + path, {
    method: body ? 'POST' : 'GET',
    headers: {
      authorization: `Bearer ${token}`,
      ...(body && { 'content-type': 'application/json' }),
    },
    body: JSON.stringify(body),
  });
  return { status: response.status, body: await response.json() };
}
