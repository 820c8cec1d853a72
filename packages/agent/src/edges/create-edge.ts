import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isBundle } from '@tidemark/contracts';
import { findPrograms } from '@tidemark/embedded';
import type { AgentLogger } from '../logger.ts';
import {
  type Settings,
  SettingsError,
  serialEndpointOf,
  servesZones,
} from '../settings/settings.ts';
import { BundleDriver } from './bundles/bundle-driver.ts';
import { Places } from './bundles/places.ts';
import type { EdgeDriver, FetchKeys, OnSerial } from './driver.ts';
import { DroppedSerials } from './dropped-serials.ts';
import { Edge } from './edge.ts';
import { EdgeServer, roleOfServer, type ServerName, type Takes } from './edge-server.ts';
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
  const places = await Places.open(state);
  // Also with none left in the settings, until their files are gone.
  const hasBundles = settings.bundles !== undefined || places.bundles.length > 0;
  if (!servesZones(settings) && !hasBundles) {
    throw new SettingsError(
      'nothing would serve the zones: give --dir, or configure nsd, nginx, primary or bundles',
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
    const takes: Takes = (zone) => !(hasBundles && isBundle(zone));
    servers.push(new EdgeServer(name, driver, roleOfServer(name, settings), takes));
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
  if (hasBundles) {
    const bundles = new Map(Object.entries(settings.bundles ?? {}));
    const driver = new BundleDriver({ bundles, places, timeoutMs });
    // Alone, it must refuse a DNS zone, which no other server would serve.
    servers.push(
      new EdgeServer('bundles', driver, undefined, servesZones(settings) ? isBundle : undefined),
    );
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
