import { ZoneBody } from '@tidemark/contracts';
import { parseJson } from '../../system/files.ts';
import { zoneFileName } from '../../zone-names.ts';
import { type Authority, renderZoneFile, zoneNamedIn } from '../zone-text.ts';

export interface FileFormat {
  extension: string;
  /** Throws when the zone cannot be written safely. `current` is the file that it would replace. */
  render(zone: ZoneBody, current: string | null): string;
}

export const EXTENSIONS = ['.json', '.zone'];

export function fileFormat(format: 'json' | 'zone', authority: Authority): FileFormat {
  if (format === 'json') {
    return { extension: '.json', render: (zone) => `${JSON.stringify(zone, null, 2)}\n` };
  }
  return {
    extension: '.zone',
    render: (zone, current) => renderZoneFile(zone, authority, current),
  };
}

/** Knows both formats, so that changing the setting leaves no file of the other behind. */
export function recogniseOwnFile(file: string, text: string): string | null {
  const name = zoneNamedIn(text) ?? parseJson(ZoneBody, text)?.name;
  if (name === undefined) return null;
  return EXTENSIONS.some((extension) => zoneFileName(name, extension) === file) ? name : null;
}
