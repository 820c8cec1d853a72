import { homedir } from 'node:os';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { listIfPresent, readIfPresent } from '../files.ts';

/** What the search needs to know of the machine. */
export interface Machine {
  platform: NodeJS.Platform;
  /** The fields of /etc/os-release; none where there is no such file. */
  release: Record<string, string>;
  /** Where installed data files are looked for. */
  root: string;
  /** Where installed programs are looked for, in order. */
  programFolders: string[];
}

const HOMEBREW_PREFIXES = ['/opt/homebrew', '/usr/local', '/home/linuxbrew/.linuxbrew'];

export async function describeMachine(): Promise<Machine> {
  const prefixes = [process.env.HOMEBREW_PREFIX ?? '', ...HOMEBREW_PREFIXES].filter(isAbsolute);
  const programFolders = [
    ...(process.env.PATH ?? '').split(delimiter).filter(isAbsolute),
    ...(await programFoldersUnder('/')),
    ...(await versionedFolders('/usr', /^pgsql-\d+$/)),
  ];
  for (const prefix of prefixes) {
    const kegs = await versionedFolders(join(prefix, 'opt'), /^postgresql(@\d+)?$/);
    programFolders.push(join(prefix, 'bin'), join(prefix, 'sbin'), ...kegs);
  }
  return {
    platform: process.platform,
    release: parseRelease((await readIfPresent('/etc/os-release')) ?? ''),
    root: '/',
    programFolders: [...new Set(programFolders)],
  };
}

/** Where Debian's packages put programs. */
export async function programFoldersUnder(root: string): Promise<string[]> {
  return [
    ...(await versionedFolders(join(root, 'usr/lib/postgresql'), /^\d+$/)),
    ...['usr/bin', 'usr/sbin', 'bin', 'sbin'].map((folder) => join(root, folder)),
  ];
}

/** The bin folders of side-by-side versions, newest first. */
async function versionedFolders(parent: string, pattern: RegExp): Promise<string[]> {
  const names = await listIfPresent(parent).catch(() => []);
  return names
    .filter((name) => pattern.test(name))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => join(parent, name, 'bin'));
}

function parseRelease(text: string): Record<string, string> {
  const fields = text.matchAll(/^(\w+)=["']?(.*?)["']?$/gm);
  return Object.fromEntries([...fields].map(([, name, value]) => [name, value]));
}

export function isDebianLike({ release }: Machine): boolean {
  const families = `${release.ID} ${release.ID_LIKE}`.split(' ');
  return families.includes('debian') || families.includes('ubuntu');
}

export function defaultCacheDir(): string {
  const { TIDEMARK_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  if (TIDEMARK_CACHE_DIR) return resolve(TIDEMARK_CACHE_DIR);
  return resolve(XDG_CACHE_HOME || join(homedir(), '.cache'), 'tidemark');
}
