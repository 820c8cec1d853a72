import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TidemarkClient } from '@tidemark/client';
import type { ServiceName } from '@tidemark/contracts';
import { freePort } from '@tidemark/embedded';
import { startIngress } from './ingress.ts';
import { type Launch, type Started, startCommand, whileRunning } from './processes.ts';
import { startTestServers, type TestServers } from './servers.ts';

export interface StackOptions {
  /** Settings for the services, such as TIDEMARK_LAGGING_AFTER. */
  env?: NodeJS.ProcessEnv;
  /** Three `tidemark serve` processes behind an ingress, in place of one `tidemark up`. */
  separate?: boolean;
  /** Stores that the test owns, for example to break them. */
  servers?: Omit<TestServers, 'stop'>;
  /** The build that runs the services. Default: this checkout's. */
  launch?: Launch;
}

export interface RequestOptions {
  body?: unknown;
  /** Default: the organisation's write token. Null sends none. */
  token?: string | null;
  headers?: Record<string, string>;
}

const SERVICES: ServiceName[] = ['config', 'poll-gateway', 'propagation'];

/** A process of the control plane that can be stopped and started again on its port. */
class Replica {
  readonly url: string;
  readonly #args: string[];
  readonly #env: NodeJS.ProcessEnv;
  #launch: Launch;
  process: Started;

  constructor(launch: Launch, args: string[], env: NodeJS.ProcessEnv, port: number) {
    this.url = `http://127.0.0.1:${port}`;
    this.#args = args;
    this.#env = { ...env, TIDEMARK_PORT: String(port) };
    this.#launch = launch;
    this.process = launch(this.#args, this.#env);
  }

  ready() {
    return whileRunning(this.process, async () => {
      assert.equal((await fetch(`${this.url}/readyz`)).status, 200);
    });
  }

  /** With `launch`, another build takes its place. `env` is for this run alone. */
  start(launch = this.#launch, env = {}) {
    this.#launch = launch;
    this.process = launch(this.#args, { ...this.#env, ...env });
    return this.ready();
  }

  stop(signal?: NodeJS.Signals) {
    return this.process.stop(signal);
  }
}

export type Stack = Awaited<ReturnType<typeof startStack>>;

/** The built control plane over real, private stores, with one organisation. */
export async function startStack(options: StackOptions = {}) {
  const cleanUps: (() => unknown)[] = [];
  const stop = async () => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  };
  try {
    return { ...(await start(options, cleanUps)), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function start(options: StackOptions, cleanUps: (() => unknown)[]) {
  const { launch = startCommand } = options;
  const dir = await mkdtemp(join(tmpdir(), 'tidemark-stack-'));
  cleanUps.push(() => rm(dir, { recursive: true, force: true }));
  const ownServers = options.servers ? null : await startTestServers();
  cleanUps.push(() => ownServers?.stop());
  const { databaseUrl, redisUrl, natsUrl } = options.servers ?? ownServers;
  const env = {
    TIDEMARK_DATABASE_URL: databaseUrl,
    TIDEMARK_REDIS_URL: redisUrl,
    TIDEMARK_NATS_URL: natsUrl,
    ...options.env,
  };

  async function startReplica(args: string[], ownEnv = {}) {
    const replica = new Replica(launch, args, { ...env, ...ownEnv }, await freePort());
    cleanUps.push(() => replica.stop('SIGKILL'));
    await replica.ready();
    return replica;
  }

  async function startTogether() {
    const replica = await startReplica(['up', '--data', dir]);
    const readConnection = async () =>
      JSON.parse(await readFile(join(dir, 'connection.json'), 'utf8'));
    const { operator_token } = await whileRunning(replica.process, readConnection);
    return {
      url: replica.url,
      operatorToken: operator_token as string,
      replicas: SERVICES.map(() => replica),
    };
  }

  async function startApart() {
    const replicas = await Promise.all(SERVICES.map((name) => startReplica(['serve', name])));
    const ingress = await startIngress(byService(replicas.map((replica) => replica.url)));
    cleanUps.push(ingress.close);
    const operatorToken = (await launch(['admin', 'token'], env).finished).stdout.trim();
    return { url: ingress.url, operatorToken, replicas };
  }

  const { url, operatorToken, replicas } = await (options.separate
    ? startApart()
    : startTogether());
  const operator = new TidemarkClient({ url, token: operatorToken });
  // Bare requests, since the client refuses the answers of an earlier release.
  const create = async (path: string, body: object) =>
    (await request('POST', path, { token: operatorToken, body })).body;
  const { id: orgId, name: org } = await create('/v1/orgs', { name: 'acme' });
  const { token } = await create(`/v1/orgs/${org}/tokens`, { name: 'deploy', role: 'write' });

  /** A bare request, for what the client would hide: statuses, headers and malformed input. */
  async function request(method: string, path: string, given: RequestOptions = {}) {
    const bearer = given.token === undefined ? token : given.token;
    const isRaw = typeof given.body === 'string' || given.body instanceof Uint8Array;
    const response = await fetch(url + path, {
      method,
      headers: {
        ...(bearer !== null && { authorization: `Bearer ${bearer}` }),
        ...(given.body !== undefined && { 'content-type': 'application/json' }),
        ...given.headers,
      },
      body: isRaw ? given.body : JSON.stringify(given.body),
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return {
      status: response.status,
      headers: response.headers,
      body: isJson ? JSON.parse(text) : text,
    };
  }

  return {
    url,
    dir,
    org,
    orgId,
    token,
    operatorToken,
    databaseUrl,
    redisUrl,
    natsUrl,
    /** Without `separate`, all three are the one `up` process. */
    services: byService(replicas),
    startReplica: (name: ServiceName, ownEnv = {}) => startReplica(['serve', name], ownEnv),
    operator,
    client: new TidemarkClient({ url, token }),
    /** The environment under which `tidemark ctl` uses the organisation's write token. */
    ctlEnv: { TIDEMARK_URL: url, TIDEMARK_TOKEN: token },
    request,
  };
}

function byService<T>(values: T[]) {
  return Object.fromEntries(SERVICES.map((name, place) => [name, values[place]])) as Record<
    ServiceName,
    T
  >;
}
