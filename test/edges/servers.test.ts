import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { environmentFor, findPrograms } from '@tidemark/embedded';
import { expect, onTestFinished, test } from 'vitest';
import { stopServersIn } from '../../packages/agent/src/edges/create-edge.ts';
import { listProcesses } from '../../packages/agent/src/system/processes.ts';
import { spawnAgent, writeConfig } from '../agent/agent-process.ts';
import { startForTest, temporaryFolder } from '../agent/folder-node.ts';
import { onTrial, ScriptedGateway } from '../agent/scripted-gateway.ts';
import { eventually } from '../support/processes.ts';
import { INJECTION, realEdge, site, startOrigin, withAddress } from './real-edge.ts';
import { countedFor } from './traffic.ts';

async function setUp() {
  const [edge, gateway] = [await realEdge(), await ScriptedGateway.start()];
  const a = site('a.example', await startOrigin(), 'high');
  const settings = { url: gateway.url, token: 't', ...edge.settings };
  const answers = async () => [
    await edge.lookUp('www.a.example'),
    (await edge.fetch('a.example')).status,
    (await edge.fetch('a.example', INJECTION)).status,
  ];
  return { edge, gateway, a, settings, answers };
}

async function serversOf(agentPid: number | undefined) {
  const children = (await listProcesses()).filter(({ parentPid }) => parentPid === agentPid);
  return children.filter(({ name }) => /^(nsd:|nginx)/.test(name));
}

test('dead servers are disclaimed and restarted, and orphans are taken over', async () => {
  const { edge, gateway, a, settings, answers } = await setUp();
  const config = ['--config', writeConfig(edge.root, settings)];
  const agent = spawnAgent(config);
  const { applied, boot_id } = await gateway.confirmed([a]);

  const servers = await serversOf(agent.pid);
  expect(servers).toHaveLength(3);
  for (const { pid } of servers) {
    process.kill(pid, 'SIGKILL');
    await gateway.next((poll) => poll.applied === null && poll.error?.includes('SIGKILL'));
    await gateway.next((poll) => poll.applied === applied);
    expect(await answers()).toEqual(['192.0.2.1', 200, 403]);
  }

  const groups = [...servers, ...(await serversOf(agent.pid))].map(({ groupId }) => groupId);
  await agent.end('SIGKILL');
  const whileOrphaned = await answers().catch(String);
  gateway.intercept = () => ({ status: 503, body: {} });
  const successor = spawnAgent(config);
  await gateway.next((poll) => poll.boot_id !== boot_id && poll.applied === applied);
  expect(whileOrphaned).toEqual(['192.0.2.1', 200, 403]);
  expect(await answers()).toEqual(['192.0.2.1', 200, 403]);

  groups.push(...(await serversOf(successor.pid)).map(({ groupId }) => groupId));
  expect(await successor.end('SIGTERM')).toBe(0);
  expect((await listProcesses()).filter(({ groupId }) => groups.includes(groupId))).toEqual([]);
});

test("a port that is taken is reported in the server's words, until it is free", async () => {
  const { edge, gateway, settings } = await setUp();
  const squatter = createServer((client) => client.destroy()).listen(edge.dnsPort, '127.0.0.1');
  onTestFinished(() => void squatter.close());
  startForTest({ ...settings, nginx: undefined });
  expect((await gateway.next((poll) => poll.error)).error).toContain('Address already in use');
  squatter.close();
  await gateway.confirmed([site('a.example', null)]);
  expect(await edge.lookUp('www.a.example')).toBe('192.0.2.1');
});

/** Starts NSD and nginx as a service manager would, and gives the settings that drive them. */
async function startSystemServers(edge: Awaited<ReturnType<typeof realEdge>>) {
  const programs = await findPrograms(['nsd', 'nginx']);
  const libraries = environmentFor(...Object.values(programs)).LD_LIBRARY_PATH ?? '';
  const etc = temporaryFolder('tidemark-etc-');
  chmodSync(etc, 0o755);
  const [zones_dir, config_dir] = [join(etc, 'zones'), join(etc, 'sites')];
  const [control_socket, pid_file] = [join(etc, 'nsd.ctl'), join(etc, 'nginx.pid')];
  mkdirSync(config_dir);
  writeFileSync(
    join(etc, 'nsd.conf'),
    `server:\n ip-address: 127.0.0.1@${edge.dnsPort}\n username: ""\n zonesdir: "${etc}"\n database: ""
     pidfile: ""\n xfrdfile: ""\n xfrdir: "${etc}"\n zonelistfile: zone.list
     remote-control:\n control-enable: yes\n control-interface: "${control_socket}"
     pattern:\n name: tidemark\n zonefile: "${zones_dir}/%s"\n`,
  );
  const temporaryPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  writeFileSync(
    join(etc, 'nginx.conf'),
    `daemon off; pid nginx.pid; events {}
     http { access_log access.log; ${temporaryPaths.map((kind) => `${kind}_temp_path ${kind};`).join('')}
            include sites/*.conf; }`,
  );
  const nginx = `LD_LIBRARY_PATH='${libraries}' exec '${programs.nginx.path}' -p '${etc}' -c nginx.conf -e stderr`;
  const nsd = `LD_LIBRARY_PATH='${libraries}' exec '${programs.nsd.path}' -d -c '${etc}/nsd.conf'`;
  const run = (command: string) => {
    const server = spawn('/bin/sh', ['-c', command], { stdio: 'ignore', detached: true });
    const exited = once(server, 'exit');
    const stop = async () => void (server.kill() && (await exited));
    onTestFinished(stop);
    return stop;
  };

  // The agent leaves the WAF running for a system's nginx.
  onTestFinished(() => stopServersIn(edge.state));
  const settings = {
    nsd: { listen: edge.nsd.listen, system: { zones_dir, control_socket } },
    nginx: {
      ...edge.nginx,
      system: { config_dir, pid_file, test: `${nginx} -t`, reload: `${nginx} -s reload` },
    },
  };
  return {
    settings,
    stopNsd: run(nsd),
    stopNginx: run(nginx),
    startNsd: () => run(nsd),
    accessLog: () => readFileSync(join(etc, 'access.log'), 'utf8'),
  };
}

test('drives servers that the system runs, and notices when one stops', async () => {
  const { edge, gateway, a, settings, answers } = await setUp();
  const { stopNsd, stopNginx, startNsd, ...system } = await startSystemServers(edge);
  const options = { ...settings, ...system.settings };
  const agent = startForTest({ ...options, audit_interval: '200ms' });
  const { applied } = await gateway.confirmed([withAddress(a, '192.0.2.5')]);
  expect(await answers()).toEqual(['192.0.2.5', 200, 403]);

  await stopNsd();
  await gateway.next((poll) => poll.applied === null);
  startNsd();
  await gateway.next((poll) => poll.applied === applied && poll.rejected?.length === 0);
  await agent.stop();
  expect(await answers()).toEqual(['192.0.2.5', 200, 403]);

  // No audit comes to notice, and the change needs no reload of nginx.
  startForTest({ ...options, audit_interval: '1h' });
  await gateway.confirmed([withAddress(a, '192.0.2.6')]);
  await stopNginx();
  const cursor = gateway.publish([withAddress(a, '192.0.2.7')]);
  const verdict = await gateway.next((poll) => poll.error || poll.applied === cursor);
  expect(verdict.applied).toBeNull();
});

test("a system's nginx has its traffic counted, also after a restart, and keeps its own log", async () => {
  const { edge, gateway, a, settings, answers } = await setUp();
  const system = await startSystemServers(edge);
  const options = { ...settings, ...system.settings };
  const agent = startForTest(options);
  const trial = onTrial(a);
  await gateway.confirmed([trial]);
  expect(await answers()).toEqual(['192.0.2.1', 200, 403]);
  await countedFor(gateway, trial, { requests: 2, errors: 0, blocked: 1 });

  await agent.stop();
  startForTest(options);
  await gateway.confirmed([trial]);
  await edge.fetch('a.example', '/later');
  await countedFor(gateway, trial, { requests: 3, errors: 0, blocked: 1 });
  await eventually(() => expect(system.accessLog()).toContain('"GET /later HTTP/1.1" 200'));
});
