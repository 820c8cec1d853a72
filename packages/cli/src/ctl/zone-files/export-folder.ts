import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { count, type Zone } from '@tidemark/contracts';
import { parseZoneFile } from '@tidemark/dns';
import { CommandError, EXIT, type ExitCode } from '../../exit.ts';
import { connectToOrg, connectToZone } from '../connection.ts';
import type { Context } from '../context.ts';
import { listNames } from '../terminal/format.ts';
import { forEachZone } from '../zones/for-each.ts';
import { readZones } from '../zones/list.ts';
import { type FileFailure, readFolder, type ZoneFile } from './folder.ts';
import { formatFailures } from './folder-report.ts';
import { differencesFrom, renderZoneSettings } from './settings-file.ts';

/** Whole or not at all, since an import would take a file that was cut short for deletions. */
async function replaceFile(folder: string, file: string, text: string): Promise<string> {
  const partial = join(folder, `.${file}`);
  await writeFile(partial, text);
  await rename(partial, join(folder, file));
  return file;
}

function hasSameRecords(old: ZoneFile, text: string): boolean {
  const exported = parseZoneFile(Buffer.from(text), old.zone, {});
  try {
    const kept = parseZoneFile(old.bytes, old.zone, { unsigned: true, publishProxied: true });
    return isDeepStrictEqual(kept.records, exported.records);
  } catch {
    return false;
  }
}

/** A file that already says the same is kept, with its comments. Returns the files that it wrote. */
async function writeZone(
  folder: string,
  zone: Zone,
  text: string,
  old?: ZoneFile,
): Promise<string[]> {
  const written: string[] = [];
  if (!old || !hasSameRecords(old, text)) {
    written.push(await replaceFile(folder, old?.file ?? `${zone.name}.zone`, text));
  }
  if (!old?.settingsFile || differencesFrom(zone, old.settingsFile)) {
    const file = old?.settingsFile?.file ?? `${zone.name}.yaml`;
    written.push(await replaceFile(folder, file, renderZoneSettings(zone)));
  }
  return written;
}

export async function exportFolder(
  context: Context,
  path: string,
  only?: string,
): Promise<ExitCode> {
  const { flags, output } = context;
  const { client, org } = await (only === undefined
    ? connectToOrg(flags)
    : connectToZone(flags, only));
  const zones =
    only === undefined
      ? await readZones({ client, org })
      : [await client.call('getZone', { params: { org, zone: only } })];
  await mkdir(path, { recursive: true }).catch((error: Error) => {
    throw new CommandError(`Cannot make ${path}: ${error.message}`);
  });
  const folder = await readFolder(path);
  // One of them may be a zone's file, which would then be overwritten or get a twin.
  if (folder.failures.length > 0) {
    output.warn(formatFailures(context, folder.failures));
    throw new CommandError(`Nothing was written. Mend or remove these files in ${path}.`);
  }

  const oldFiles = new Map(folder.zoneFiles.map((zoneFile) => [zoneFile.zone, zoneFile]));
  const failures: FileFailure[] = [];
  async function exportOne(zone: Zone): Promise<string[]> {
    const text = await client.call('exportZoneFile', { params: { org, zone: zone.zone_id } });
    return writeZone(path, zone, text, oldFiles.get(zone.name));
  }
  const exported = await forEachZone(output, 'Exported', zones, exportOne, ({ name }, detail) =>
    failures.push({ file: name, detail }),
  );

  const names = new Set(zones.map(({ name }) => name));
  const stale = folder.zoneFiles
    .filter(({ zone }) => only === undefined && !names.has(zone))
    .map(({ file }) => file);
  if (stale.length > 0) {
    output.warnSentence(
      `Note: these are for zones that do not exist, which an import would create: ${listNames(stale)}`,
    );
  }
  const written = exported.flat();
  output.warn(formatFailures(context, failures));
  output.done(
    { zones: exported.length, written, stale, failures },
    `Exported ${count(exported.length, 'zone')} to ${path}; wrote ${count(written.length, 'file')}.`,
  );
  return failures.length > 0 ? EXIT.error : EXIT.done;
}
