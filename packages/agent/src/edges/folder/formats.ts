import { type Authority, type RecordSet, ZoneBody } from '@tidemark/contracts';
import { RenderCache } from '../../render-cache.ts';
import { type Chunks, fillJsonList, findInFile } from '../../system/chunks.ts';
import { parseJson } from '../../system/files.ts';
import { zoneFileName } from '../../zone-names.ts';
import { renderZoneFile, serialIn, zoneNamedIn } from '../zone-text.ts';

export interface FileFormat {
  extension: string;
  /** Throws when the zone cannot be written safely. `current` is the file that it would replace. */
  render(zone: ZoneBody, current: Buffer | null): Chunks;
  serialIn(content: Buffer | Chunks | null): number | null;
}

export const EXTENSIONS = ['.json', '.zone'];

const JSON_SERIAL = /^ {2}"serial": (\d+)\D/m;

const jsonItems = new RenderCache(',');
const END_OF_ITEMS = Buffer.from('\n  ');

function serialInJson(content: Buffer | Chunks | null): number {
  return Number(findInFile(JSON_SERIAL, content) ?? 0);
}

/** The items of `records`, indented as they are in the whole file. */
function renderJsonItems(records: RecordSet[]): string {
  const text = JSON.stringify({ records }, null, 2);
  return text.slice(text.indexOf('[') + 1, text.lastIndexOf('\n  ]'));
}

function renderJson(zone: ZoneBody, current: Buffer | null): Chunks {
  const serial = zone.serial && Math.max(zone.serial, serialInJson(current));
  const outline = `${JSON.stringify({ ...zone, serial, records: [] }, null, 2)}\n`;
  if (zone.records.length === 0) return [Buffer.from(outline)];
  const items = jsonItems.render(zone.records, renderJsonItems);
  return fillJsonList(outline, '\n  "records": []', [...items, END_OF_ITEMS]);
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
