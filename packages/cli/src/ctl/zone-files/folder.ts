import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { guessZoneName } from '@tidemark/dns';
import { CommandError } from '../../exit.ts';
import { groupBy } from '../collect.ts';
import { describeFailure } from '../failure.ts';
import { checkSize } from './replace-records.ts';
import { readZoneSettings, SETTINGS_EXTENSION, type ZoneSettingsFile } from './settings-file.ts';

/** Hidden files, and those that a repository usually has. */
const NO_ZONE_FILE = /^\.|^(readme|licen[cs]e|codeowners|makefile)(\.md|\.txt)?$/i;
/** What editors, package managers and BIND leave beside a file. */
const LEFTOVER =
  /(~|#|\.(bak|backup|bk|old|orig|rej|sw[op]|te?mp|jnl|jbk|dpkg-\w+|rpm\w+)([.-]?\d[\d._-]*)?(\.zone)?)$/i;

export interface ZoneFile {
  file: string;
  zone: string;
  /** Kept, so that what is applied is what was shown. */
  bytes: Uint8Array;
  settingsFile?: ZoneSettingsFile;
}

export interface FileFailure {
  file: string;
  detail: string;
}

export interface Folder {
  zoneFiles: ZoneFile[];
  failures: FileFailure[];
  subfolders: string[];
  backups: string[];
}

/** Reads the files, and finds the zone that each is for. */
export async function readFolder(path: string): Promise<Folder> {
  const names = await readdir(path).catch((error: Error) => {
    throw new CommandError(`Cannot read ${path}: ${error.message}`);
  });
  const backups = names.filter((name) => !NO_ZONE_FILE.test(name) && LEFTOVER.test(name));
  const folder: Folder = { zoneFiles: [], failures: [], subfolders: [], backups };
  const zoneFiles: ZoneFile[] = [];
  const visible = names.filter((name) => !NO_ZONE_FILE.test(name) && !LEFTOVER.test(name)).sort();

  for (const file of visible.filter((name) => !SETTINGS_EXTENSION.test(name))) {
    try {
      const zoneFile = await readZoneFile(path, file);
      if (zoneFile === null) folder.subfolders.push(file);
      else zoneFiles.push(zoneFile);
    } catch (error) {
      folder.failures.push({ file, detail: describeFailure(error).detail });
    }
  }

  for (const files of groupBy(zoneFiles, ({ zone }) => zone)) {
    if (files.length === 1) {
      folder.zoneFiles.push(...files);
    } else {
      const detail = `${files.length} files are for ${files[0].zone}; keep one of them.`;
      for (const { file } of files) folder.failures.push({ file, detail });
    }
  }
  await attachSettings(path, folder, visible);
  return folder;
}

/** A zone whose settings cannot be read is left out whole. */
async function attachSettings(path: string, folder: Folder, files: string[]): Promise<void> {
  const byStem = new Map<string, ZoneFile>();
  for (const zoneFile of folder.zoneFiles) {
    byStem.set(zoneFile.file.toLowerCase().replace(/\.zone$/, ''), zoneFile);
    byStem.set(zoneFile.zone, zoneFile);
  }
  const failed = new Set<ZoneFile | undefined>();
  for (const file of files.filter((name) => SETTINGS_EXTENSION.test(name))) {
    const zoneFile = byStem.get(file.toLowerCase().replace(SETTINGS_EXTENSION, ''));
    try {
      if (!zoneFile)
        throw new CommandError('No usable zone file goes with it. Name it like example.com.yaml.');
      if (zoneFile.settingsFile)
        throw new CommandError(`${zoneFile.settingsFile.file} is for the same zone.`);
      zoneFile.settingsFile = await readZoneSettings(join(path, file), file);
    } catch (error) {
      failed.add(zoneFile);
      folder.failures.push({ file, detail: describeFailure(error).detail });
    }
  }
  folder.zoneFiles = folder.zoneFiles.filter((zoneFile) => !failed.has(zoneFile));
}

/** Null for a folder. */
async function readZoneFile(folder: string, file: string): Promise<ZoneFile | null> {
  const path = join(folder, file);
  const stats = await stat(path);
  if (stats.isDirectory()) return null;
  if (!stats.isFile()) throw new CommandError('It is not a regular file.');
  checkSize(stats.size);

  const bytes = await readFile(path);
  const zone = guessZoneName(bytes, file);
  if (zone !== null) return { file, zone, bytes };
  throw new CommandError(
    'Its zone is unknown: add an $ORIGIN line, or name it like example.com.zone.',
  );
}
