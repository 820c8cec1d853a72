import { join } from 'node:path';
import { findPrograms } from '@tidemark/embedded';
import type { AgentLogger } from '../logger.ts';
import { type Settings, SettingsError } from '../settings/settings.ts';
import type { EdgeDriver } from './driver.ts';
import { Edge } from './edge.ts';
import { FolderDriver } from './folder/folder-driver.ts';
import { fileFormat } from './folder/formats.ts';
import { NginxDriver } from './nginx/nginx-driver.ts';
import { NsdDriver } from './nsd/nsd-driver.ts';

export interface EdgeHooks {
  logger: AgentLogger;
  /** Called when a supervised server exits unexpectedly. */
  onCrash: (reason: string) => void;
}

export async function createEdge(
  settings: Settings,
  { logger, onCrash }: EdgeHooks,
  signal: AbortSignal,
): Promise<Edge> {
  const { dir, nginx, nsd, state, command_timeout: timeoutMs } = settings;
  if (!dir && !nginx && !nsd) {
    throw new SettingsError('nothing would serve the zones: give --dir, or configure nsd or nginx');
  }
  if ((nginx || nsd) && process.platform !== 'linux') {
    throw new SettingsError('the agent drives NSD and nginx on Linux only');
  }
  const finding = { signal, onProgress: (message: string): void => logger.info({}, message) };

  // DNS comes last, so that it sends nobody to a host that nginx does not know yet.
  const drivers: EdgeDriver[] = [];
  if (dir) {
    const staging = join(state, 'staging');
    const format = fileFormat(settings.format, settings);
    drivers.push(new FolderDriver({ folder: dir, staging, format, commands: settings, timeoutMs }));
  }
  if (nginx) {
    const names = ['nginx', 'modsecurity-module', 'modsecurity-crs'] as const;
    const programs = await findPrograms(names, finding);
    const folder = join(state, 'nginx');
    drivers.push(new NginxDriver({ settings: nginx, programs, folder, timeoutMs, onCrash }));
  }
  if (nsd) {
    const programs = await findPrograms(['nsd', 'nsd-checkzone'], finding);
    const folder = join(state, 'nsd');
    drivers.push(
      new NsdDriver({ settings: nsd, authority: settings, programs, folder, timeoutMs, onCrash }),
    );
  }
  return new Edge(drivers);
}
