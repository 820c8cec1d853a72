import { lstatSync, readdirSync, readFileSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { findPathFault, LIMITS, quote } from '@tidemark/contracts';
import { CommandError } from '../../exit.ts';

/** `source` is where it is here, and `path` where it goes in the bundle. */
export interface Placement {
  source: string;
  path: string;
}

export interface LocalFile {
  path: string;
  bytes: Buffer;
  executable: boolean;
}

function explained<Result>(source: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const [cause] = (error as Error).message.replace(/^\w+: /, '').split(', ');
    throw new CommandError(`Cannot read ${quote(source)}: ${cause}.`);
  }
}

/** Every file below the folder, but for Git's own. It stops at the first one too many. */
export function findFilesIn(dir: string, folder = '', found: Placement[] = []): Placement[] {
  const place = join(dir, folder);
  for (const entry of explained(place, () => readdirSync(place, { withFileTypes: true }))) {
    const path = folder + entry.name;
    if (entry.name === '.git') continue;
    if (entry.isDirectory()) findFilesIn(dir, `${path}/`, found);
    else found.push({ source: join(dir, path), path });
    if (found.length > LIMITS.filesPerBundle)
      throw new CommandError(
        `${quote(dir)} has over ${LIMITS.filesPerBundle} files, the most for a bundle.`,
      );
  }
  return found;
}

function findFault({ path }: Placement, stats: Stats): string | null {
  if (stats.isSymbolicLink())
    return 'is a link, which a bundle cannot hold; copy the file in its place';
  if (stats.isDirectory()) return 'is a folder; use `files sync`';
  if (!stats.isFile()) return 'is not a regular file';
  const fault = findPathFault(path);
  return fault && `would be ${quote(path)}, and a path ${fault}`;
}

/** It reads none until all have passed. */
export function readLocalFiles(placements: Placement[]): LocalFile[] {
  let totalBytes = 0;
  const files = placements.map((placement) => {
    const stats = explained(placement.source, () => lstatSync(placement.source));
    const fault = findFault(placement, stats);
    if (fault) throw new CommandError(`${quote(placement.source)} ${fault}.`);
    totalBytes += stats.size;
    return { ...placement, executable: (stats.mode & 0o100) !== 0 };
  });
  if (totalBytes > LIMITS.bundleBytes)
    throw new CommandError(
      `The files have ${totalBytes} bytes, and a bundle ${LIMITS.bundleBytes} at most.`,
    );
  return files.map(({ source, ...file }) => ({
    ...file,
    bytes: explained(source, () => readFileSync(source)),
  }));
}
