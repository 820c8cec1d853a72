import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { count, type Zone } from '@tidemark/contracts';
import { matchesAny, normalisePattern, parseZoneFile } from '@tidemark/dns';
import { CommandError, EXIT, type ExitCode } from '../../exit.ts';
import { connectToOrg, connectToZone, type OrgConnection } from '../connection.ts';
import type { Context } from '../context.ts';
import { listNames } from '../terminal/format.ts';
import { forEachZone } from '../zones/for-each.ts';
import { readZones } from '../zones/list.ts';
import { type FileFailure, readFolder, type ZoneFile } from './folder.ts';
import { formatFailures } from './folder-report.ts';
import { connectToAllOrgs } from './org-folders.ts';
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
    const patterns = old.settingsFile?.ignore?.map((pattern) =>
      normalisePattern(pattern, [old.zone]),
    );
    const isIgnored = matchesAny(patterns ?? []);
    const [before, after] = [kept, exported].map(({ records }) =>
      records.filter((set) => !isIgnored(set)),
    );
    return isDeepStrictEqual(before, after);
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
  const stem = zone.name.replaceAll('/', '%2F');
  if (!old || !hasSameRecords(old, text)) {
    written.push(await replaceFile(folder, old?.file ?? `${stem}.zone`, text));
  }
  if (!old?.settingsFile || differencesFrom(zone, old.settingsFile)) {
    const file = old?.settingsFile?.file ?? `${stem}.yaml`;
    written.push(
      await replaceFile(folder, file, renderZoneSettings(zone, old?.settingsFile?.ignore)),
    );
  }
  return written;
}

interface Exported {
  zones: number;
  written: string[];
  stale: string[];
  failures: FileFailure[];
}

async function exportOrg(
  context: Context,
  { client, org }: OrgConnection,
  path: string,
  only?: string,
): Promise<Exported> {
  const { output } = context;
  const zones =
    only === undefined
      ? await readZones({ client, org }, { kind: 'dns' })
      : [await client.call('getZone', { params: { org, zone: only } })];
  await mkdir(path, { recursive: true }).catch((error: Error) => {
    throw new CommandError(`Cannot make ${path}: ${error.message}`);
  });
  const folder = await readFolder(path);
  // One of them may be a zone's file, which would then be overwritten or get a twin.
  if (folder.failures.length > 0) {
    output.warn(formatFailures(context, folder.failures));
    throw new CommandError(`Nothing was written to ${path}. Mend or remove these files there.`);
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
  return { zones: exported.length, written: exported.flat(), stale, failures };
}

async function exportAllOrgs(context: Context, path: string): Promise<Exported> {
  const { client, orgs } = await connectToAllOrgs(context.flags);
  const all: Exported = { zones: 0, written: [], stale: [], failures: [] };
  for (const org of orgs) {
    const { zones, written, stale, failures } = await exportOrg(
      context,
      { client, org },
      join(path, org),
    );
    all.zones += zones;
    all.written.push(...written.map((file) => `${org}/${file}`));
    all.stale.push(...stale.map((file) => `${org}/${file}`));
    all.failures.push(...failures);
  }
  return all;
}

export async function exportFolder(
  context: Context,
  path: string,
  only?: string,
): Promise<ExitCode> {
  const { flags, output } = context;
  const connect = (): Promise<OrgConnection> =>
    only === undefined ? connectToOrg(flags) : connectToZone(flags, only);
  const exported = flags.allOrgs
    ? await exportAllOrgs(context, path)
    : await exportOrg(context, await connect(), path, only);
  const { zones, written, stale, failures } = exported;
  if (stale.length > 0) {
    output.warnSentence(
      `Note: these are for zones that do not exist, which an import would create: ${listNames(stale)}`,
    );
  }
  output.warn(formatFailures(context, failures));
  output.done(
    exported,
    `Exported ${count(zones, 'zone')} to ${path}; wrote ${count(written.length, 'file')}.`,
  );
  return failures.length > 0 ? EXIT.error : EXIT.done;
}
