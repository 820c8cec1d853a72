import { ZoneBody } from '@tidemark/contracts';
import { parseJson } from '../../system/files.ts';
import { zoneFileName } from '../../zone-names.ts';
import { type Authority, renderZoneFile, serialIn, zoneNamedIn } from '../zone-text.ts';

export interface FileFormat {
  extension: string;
  /** Throws when the zone cannot be written safely. `current` is the file that it would replace. */
  render(zone: ZoneBody, current: string | null): string;
  serialIn(text: string | null): number | null;
}

export const EXTENSIONS = ['.json', '.zone'];

const JSON_SERIAL = /^ {2}"serial": (\d+)/m;

function serialInJson(text: string | null): number {
  return Number(JSON_SERIAL.exec(text ?? '')?.[1] ?? 0);
}

function renderJson(zone: ZoneBody, current: string | null): string {
  const serial = zone.serial && Math.max(zone.serial, serialInJson(current));
  return `${JSON.stringify({ ...zone, serial }, null, 2)}\n`;
}

export function fileFormat(format: 'json' | 'zone', authority: Authority): FileFormat {
  if (format === 'json') return { extension: '.json', render: renderJson, serialIn: serialInJson };
  return {
    extension: '.zone',
    render: (zone, current) => renderZoneFile(zone, authority, current),
    serialIn,
  };
}

/** Knows both formats, so that changing the setting leaves no file of the other behind. */
export function recogniseOwnFile(file: string, text: string): string | null {
  const name = zoneNamedIn(text) ?? parseJson(ZoneBody, text)?.name;
  if (name === undefined) return null;
  return EXTENSIONS.some((extension) => zoneFileName(name, extension) === file) ? name : null;
}
