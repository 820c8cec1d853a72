import { join } from 'node:path';
import type { Settings } from '../settings/settings.ts';
import type { EdgeDriver } from './driver.ts';
import { Edge } from './edge.ts';
import { FolderDriver } from './folder/folder-driver.ts';
import { JSON_FORMAT } from './folder/formats.ts';

export function createEdge(settings: Settings): Edge {
  const drivers: EdgeDriver[] = [];
  if (settings.dir) {
    drivers.push(
      new FolderDriver({
        folder: settings.dir,
        staging: join(settings.state, 'staging', 'folder'),
        format: JSON_FORMAT,
        commands: settings,
        timeoutMs: settings.command_timeout,
      }),
    );
  }
  if (drivers.length === 0) throw new Error('nothing would serve the zones: give --dir');
  return new Edge(drivers);
}
