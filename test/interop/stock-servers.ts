import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findPrograms, freePort } from '@tidemark/embedded';
import type { Daemons } from '../operations/support/daemons.ts';

// Each runs on loopback with what `secondary-config` prints, and with everything off that would reach another server.

export type Kind = 'bind' | 'knot' | 'nsd' | 'powerdns';

interface Place {
  folder: string;
  port: number;
  printed: string;
}

async function prepareBind({ folder, port, printed }: Place) {
  const own = `options { directory "${folder}"; pid-file none; session-keyfile none;
    listen-on port ${port} { 127.0.0.1; }; listen-on-v6 { none; }; recursion no; notify no; dnssec-validation no;`;
  writeFileSync(join(folder, 'named.conf'), `controls { };\n${printed.replace('options {', own)}`);
  const { named } = await findPrograms(['named']);
  return { program: named, args: ['-g', '-n', '1', '-c', 'named.conf'], ready: / running$/m };
}

async function prepareKnot({ folder, port, printed }: Place) {
  const own = `server:\n  rundir: ${folder}\n  listen: 127.0.0.1@${port}\n  udp-workers: 1\n  tcp-workers: 1\n  background-workers: 2
log:\n  - target: stdout\n    any: info
database:\n  storage: ${folder}\n`;
  writeFileSync(
    join(folder, 'knot.conf'),
    own + printed.replace('    master:', `    storage: ${folder}\n    master:`),
  );
  const { knotd } = await findPrograms(['knotd']);
  return { program: knotd, args: ['-c', 'knot.conf'], ready: /server started/ };
}

async function prepareNsd({ folder, port, printed }: Place) {
  const own = `server:\n  ip-address: 127.0.0.1@${port}\n  username: ""\n  chroot: ""\n  database: ""\n  verbosity: 2\n  pidfile: ""
  zonesdir: ${folder}\n  zonelistfile: zone.list\n  xfrdfile: xfrd.state\n  xfrdir: ${folder}
remote-control:\n  control-enable: yes\n  control-interface: ${folder}/control\n`;
  writeFileSync(join(folder, 'nsd.conf'), own + printed);
  const { nsd, 'nsd-control': control } = await findPrograms(['nsd', 'nsd-control']);
  const tell = (...args: string[]) =>
    execFileSync(control.path, ['-c', 'nsd.conf', ...args], { cwd: folder, env: control.env });
  return { program: nsd, args: ['-d', '-c', join(folder, 'nsd.conf')], ready: /nsd started/, tell };
}

async function preparePowerDns({ folder, port, printed }: Place) {
  const {
    pdns_server: server,
    pdnsutil,
    sqlite3,
  } = await findPrograms(['pdns_server', 'pdnsutil', 'sqlite3']);
  const database = join(folder, 'pdns.sqlite3');
  const settings = {
    launch: 'gsqlite3',
    'module-dir': execFileSync('sh', ['-c', `echo ${server.root}/usr/lib/*/pdns`])
      .toString()
      .trim(),
    'gsqlite3-database': database,
    'local-address': `127.0.0.1:${port}`,
    'socket-dir': folder,
    'security-poll-suffix': '',
    loglevel: 6,
  };
  for (const [name, value] of Object.entries(settings))
    appendFileSync(join(folder, 'pdns.conf'), `${name}=${value}\n`);
  const env = {
    PATH: `${dirname(sqlite3.path)}:${process.env.PATH}`,
    LD_LIBRARY_PATH: [server, sqlite3]
      .map((program) => program.env.LD_LIBRARY_PATH ?? '')
      .join(':'),
    PDNS_DATABASE: database,
    PDNS_CONF: join(folder, 'pdns.conf'),
  };
  const schema = readFileSync(
    `${server.root}/usr/share/pdns-backend-sqlite3/schema/schema.sqlite3.sql`,
  );
  execFileSync(sqlite3.path, [database], { input: schema, env });
  const onOurs = `pdnsutil() { '${pdnsutil.path}' --config-dir='${folder}' "$@"; }`;
  execFileSync('sh', ['-ec', `${onOurs}\n${printed}`], { env, stdio: 'pipe' });
  return {
    program: server,
    args: [`--config-dir=${folder}`],
    ready: /ready to distribute|Done launching/,
  };
}

const PREPARERS = {
  bind: prepareBind,
  knot: prepareKnot,
  nsd: prepareNsd,
  powerdns: preparePowerDns,
};

export async function startStockServer(
  daemons: Daemons,
  kind: Kind,
  printed: string,
  givenPort?: number,
) {
  const [folder, port] = [await daemons.folder(), givenPort ?? (await freePort())];
  const { program, args, ready, ...more } = await PREPARERS[kind]({ folder, port, printed });
  let running = await daemons.start(program, args, folder, ready);
  /** NSD is several processes. */
  function signal(name: NodeJS.Signals, pid = running.child.pid) {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8')
      .split(' ')
      .filter(Boolean);
    process.kill(pid, name);
    for (const child of children) signal(name, Number(child));
  }
  async function stop() {
    if (running.child.exitCode !== null || running.child.signalCode !== null) return;
    signal('SIGCONT');
    await running.stop();
  }
  daemons.onStop(stop);
  return {
    ...more,
    folder,
    stop,
    log: () => running.output(),
    freeze: () => signal('SIGSTOP'),
    thaw: () => signal('SIGCONT'),
    async start() {
      running = await daemons.start(program, args, folder, ready);
      daemons.onStop(stop);
    },
  };
}
