import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findPrograms } from '@tidemark/embedded';
import type { AgentLogger } from '../logger.ts';
import { type Settings, SettingsError, serialEndpointOf } from '../settings/settings.ts';
import type { EdgeDriver, FetchKeys, OnSerial } from './driver.ts';
import { DroppedSerials } from './dropped-serials.ts';
import { Edge } from './edge.ts';
import { EdgeServer, roleOfServer, type ServerName } from './edge-server.ts';
import { FolderDriver } from './folder/folder-driver.ts';
import { fileFormat } from './folder/formats.ts';
import { NginxDriver } from './nginx/nginx-driver.ts';
import { NsdDriver } from './nsd/nsd-driver.ts';
import { ServerProcesses } from './server-processes.ts';
import type { ServerOptions } from './supervisor.ts';

/** By its folder in the state folder: how the names of each supervised server's processes begin. */
const SUPERVISED = { nginx: 'nginx', waf: 'nginx', nsd: 'nsd' };

export interface EdgeHooks {
  logger: AgentLogger;
  fetchKeys: FetchKeys;
  onSerial: OnSerial;
  /** Called when a supervised server exits unexpectedly. */
  onCrash: (server: ServerName, reason: string) => void;
  secondary?: EdgeDriver;
}

export async function createEdge(
  settings: Settings,
  { logger, fetchKeys, onSerial, onCrash, secondary }: EdgeHooks,
  signal: AbortSignal,
): Promise<Edge> {
  if (secondary) return new Edge([new EdgeServer('secondary', secondary, 'dns')]);
  const { dir, nginx, nsd, state, command_timeout: timeoutMs } = settings;
  if (!dir && !nginx && !nsd) {
    throw new SettingsError(
      'nothing would serve the zones: give --dir, or configure nsd, nginx or primary',
    );
  }
  if ((nginx || nsd) && process.platform !== 'linux') {
    throw new SettingsError('the agent drives NSD and nginx on Linux only');
  }
  const finding = { signal, onProgress: (message: string): void => logger.info({}, message) };

  await stopServersIn(state, { except: supervisedUnder(settings) });
  const optionsOf = (name: ServerName): ServerOptions => ({
    folder: join(state, name),
    timeoutMs,
    onCrash: (reason) => onCrash(name, reason),
  });

  const droppedSerials = await DroppedSerials.open(join(state, 'dropped-serials'));

  // DNS comes last, so that it sends nobody to a host that nginx is about to know.
  const servers: EdgeServer[] = [];
  const add = (name: ServerName, driver: EdgeDriver): void => {
    servers.push(new EdgeServer(name, driver, roleOfServer(name, settings)));
  };
  if (dir) {
    const staging = join(state, 'staging');
    const format = fileFormat(settings.format, settings);
    const driver = new FolderDriver({
      folder: dir,
      staging,
      format,
      commands: settings,
      serialEndpoint: serialEndpointOf(settings),
      onSerial,
      droppedSerials,
      timeoutMs,
    });
    add('dir', driver);
  }
  if (nginx) {
    const names = ['nginx', 'modsecurity-module', 'modsecurity-crs'] as const;
    const programs = await findPrograms(names, finding);
    const options = { settings: nginx, programs, fetchKeys, ...optionsOf('nginx') };
    add('nginx', new NginxDriver(options, join(state, 'waf')));
  }
  if (nsd) {
    const programs = await findPrograms(['nsd', 'nsd-checkzone', 'nsd-checkconf'], finding);
    const driver = new NsdDriver({
      settings: nsd,
      authority: settings,
      onSerial,
      droppedSerials,
      programs,
      ...optionsOf('nsd'),
    });
    add('nsd', driver);
  }
  return new Edge(servers);
}

function supervisedUnder({ nginx, nsd }: Settings): string[] {
  const names: string[] = nginx ? ['waf'] : [];
  if (nginx && !nginx.system) names.push('nginx');
  if (nsd && !nsd.system) names.push('nsd');
  return names;
}

/** Stops the servers that an earlier agent left running from this state folder. */
export async function stopServersIn(
  state: string,
  { except = [] }: { except?: string[] } = {},
): Promise<void> {
  for (const [name, processName] of Object.entries(SUPERVISED)) {
    const folder = join(state, name);
    if (except.includes(name) || !existsSync(folder)) continue;
    await new ServerProcesses(processName, folder).stop();
  }
}
