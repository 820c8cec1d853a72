import { appendFile, chmod, chown, copyFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { findPrograms, freePort } from '@tidemark/embedded';
import { startEmbeddedServers } from '../../support/embedded.ts';
import type { Certificates } from './certificates.ts';
import type { Daemons } from './daemons.ts';

// Every character here means something in a URL.
export const PASSWORD = 'p@ss/w:rd,?%';
const IN_URL = encodeURIComponent(PASSWORD);

const freePorts = (count: number) => Promise.all(Array.from({ length: count }, freePort));
const addressOf = (port: number) => `127.0.0.1:${port}`;

/** With certificates, it takes nothing but TLS. */
export async function startPostgres(daemons: Daemons, tls?: Certificates) {
  const dataDir = await daemons.folder();
  const { postgres } = await startEmbeddedServers({ dataDir, only: ['postgres'], durable: false });
  daemons.onStop(() => postgres.stop());
  if (!tls) return postgres.url;

  await postgres.stop();
  const { uid, gid } = await stat(postgres.storeDir);
  const inStore = (name: string) => join(postgres.storeDir, name);
  for (const [source, target] of [
    [tls.cert, inStore('server.crt')],
    [tls.key, inStore('server.key')],
  ]) {
    await copyFile(source, target);
    await chown(target, uid, gid);
    await chmod(target, 0o600);
  }
  await appendFile(inStore('postgresql.conf'), 'ssl = on\n');
  await writeFile(inStore('pg_hba.conf'), 'hostssl all all 127.0.0.1/32 scram-sha-256\n');
  await postgres.start();
  return `${postgres.url}?sslmode=verify-full`;
}

/** One server, or a cluster. Each is named after its place in the list. */
export async function startNats(
  daemons: Daemons,
  count: number,
  tls?: Certificates,
  jetstream = 'jetstream { store_dir: data }',
) {
  const { 'nats-server': program } = await findPrograms(['nats-server']);
  const [ports, routePorts] = [await freePorts(count), await freePorts(count)];
  const routes = JSON.stringify(routePorts.map((port) => `nats://${addressOf(port)}`));

  async function start(port: number, place: number) {
    const folder = await daemons.folder();
    const lines = [
      `server_name: "${place}"`,
      `listen: "${addressOf(port)}"`,
      `authorization { users: [{ user: tidemark, password: "${PASSWORD}" }], timeout: 10 }`,
      jetstream,
    ];
    if (tls) lines.push(`tls { cert_file: "${tls.cert}", key_file: "${tls.key}", timeout: 10 }`);
    if (count > 1) {
      lines.push(
        `cluster { name: c, listen: "${addressOf(routePorts[place])}", routes: ${routes} }`,
      );
    }
    await writeFile(join(folder, 'nats.conf'), lines.join('\n'));
    return daemons.start(program, ['--config', 'nats.conf'], folder, /Server is ready/);
  }

  const servers = await Promise.all(ports.map(start));
  return { servers, url: `${tls ? 'tls' : 'nats'}://tidemark:${IN_URL}@${ports.map(addressOf)}` };
}

/** A primary (the first server), its replicas, and sentinels that watch it. */
export async function startRedis(
  daemons: Daemons,
  counts: { servers: number; sentinels: number },
  tls?: Certificates,
) {
  const programs = await findPrograms(['redis-server', 'redis-sentinel']);
  const [ports, sentinelPorts] = [
    await freePorts(counts.servers),
    await freePorts(counts.sentinels),
  ];

  async function start(name: keyof typeof programs, port: number, own: string[], ready: RegExp) {
    const folder = await daemons.folder();
    const listening = tls
      ? [
          'port 0',
          `tls-port ${port}`,
          `tls-cert-file "${tls.cert}"`,
          `tls-key-file "${tls.key}"`,
          `tls-ca-cert-file "${tls.ca}"`,
          'tls-auth-clients no',
          'tls-replication yes',
        ]
      : [`port ${port}`];
    const lines = ['bind 127.0.0.1', `requirepass "${PASSWORD}"`, ...listening, ...own];
    await writeFile(join(folder, 'redis.conf'), lines.join('\n'));
    return daemons.start(programs[name], [join(folder, 'redis.conf')], folder, ready);
  }

  const common = ['save ""', `masterauth "${PASSWORD}"`, 'repl-diskless-sync-delay 0'];
  const servers = [await start('redis-server', ports[0], common, /Ready to accept/)];
  for (const port of ports.slice(1)) {
    const own = [...common, `replicaof 127.0.0.1 ${ports[0]}`];
    servers.push(await start('redis-server', port, own, /sync: Finished with success/));
  }

  const watching = [
    `sentinel monitor tidemark 127.0.0.1 ${ports[0]} ${Math.ceil(counts.sentinels / 2)}`,
    `sentinel auth-pass tidemark "${PASSWORD}"`,
    'sentinel down-after-milliseconds tidemark 2000',
    'sentinel failover-timeout tidemark 3000',
  ];
  const sentinels = await Promise.all(
    sentinelPorts.map((port) => start('redis-sentinel', port, watching, /\+monitor/)),
  );
  const scheme = tls ? 'rediss' : 'redis';
  return {
    servers,
    sentinels,
    primaryUrl: `${scheme}://:${IN_URL}@${addressOf(ports[0])}`,
    sentinelUrl: `${scheme}+sentinel://:${IN_URL}@${sentinelPorts.map(addressOf)}/tidemark`,
  };
}
