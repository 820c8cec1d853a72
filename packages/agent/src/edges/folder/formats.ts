import { ZoneBody } from '@tidemark/contracts';
import { parseJson } from '../../system/files.ts';
import { zoneFileName } from '../../zone-names.ts';

export interface FileFormat {
  extension: string;
  /** Throws when the zone cannot be written safely. `current` is the file that it would replace. */
  render(zone: ZoneBody, current: string | null): string;
}

export const JSON_FORMAT: FileFormat = {
  extension: '.json',
  render: (zone) => `${JSON.stringify(zone, null, 2)}\n`,
};

export const EXTENSIONS = [JSON_FORMAT.extension];

export function recogniseOwnFile(file: string, text: string): string | null {
  const name = parseJson(ZoneBody, text)?.name;
  return name !== undefined && zoneFileName(name, JSON_FORMAT.extension) === file ? name : null;
}
