// Drives apt with state of its own, which needs no root and changes nothing on the system. The
// machine's sources, keys and proxies still apply, and so does apt's checking of signatures.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export interface AptSession {
  /** A scratch folder for package lists and downloads. */
  folder: string;
  onProgress: (message: string) => void;
  signal: AbortSignal | undefined;
}

const QUOTED_ERROR_LINES = 8;

// The machine's hooks act on the system's own folders.
const WITHOUT_HOOKS = ['Pre-Invoke', 'Post-Invoke', 'Post-Invoke-Success']
  .map((hook) => `#clear APT::Update::${hook};\n`)
  .join('');

async function run(
  session: AptSession,
  program: string,
  args: string[],
  onLine?: (line: string) => void,
): Promise<string> {
  const child = spawn(program, args, {
    env: { ...process.env, LC_ALL: 'C', PATH: '/usr/bin:/bin:/usr/sbin:/sbin' },
    stdio: ['ignore', 'pipe', 'pipe'],
    signal: session.signal,
  });
  const output: string[] = [];
  const errors: string[] = [];
  createInterface(child.stderr).on('line', (line) => errors.push(line));
  createInterface(child.stdout).on('line', (line) => {
    output.push(line);
    onLine?.(line);
  });
  const [code] = await once(child, 'close');
  if (code === 0) return output.join('\n');
  throw new Error(`${program} failed:\n${errors.slice(-QUOTED_ERROR_LINES).join('\n')}`);
}

function aptOptions({ folder }: AptSession): string[] {
  const settings = [
    `Dir::State::lists=${join(folder, 'lists')}`,
    `Dir::Cache=${folder}`,
    `Dir::Cache::archives=${join(folder, 'archives')}`,
    'Dir::Cache::pkgcache=pkgcache.bin',
    `Dir::Log=${folder}`,
    'Debug::NoLocking=1',
    'Acquire::Languages=none',
    'Acquire::Retries=3',
  ];
  return ['-q', '-c', join(folder, 'apt.conf'), ...settings.flatMap((setting) => ['-o', setting])];
}

/** Returns apt's complaint if some source could not be read: the others may be enough. */
export async function updateLists(session: AptSession): Promise<Error | undefined> {
  session.onProgress('Reading the list of packages');
  await mkdir(join(session.folder, 'lists/partial'), { recursive: true });
  await writeFile(join(session.folder, 'apt.conf'), WITHOUT_HOOKS);
  const strict = ['-o', 'APT::Update::Error-Mode=any'];
  try {
    await run(session, 'apt-get', [...aptOptions(session), ...strict, 'update']);
    return undefined;
  } catch (error) {
    session.signal?.throwIfAborted();
    if (error instanceof Error) return error;
    throw error;
  }
}

/** "postgresql" is an empty package that points at the release's own, such as "postgresql-15". */
async function followMetapackage(session: AptSession, name: string): Promise<string> {
  const listing = await run(session, 'apt-cache', [...aptOptions(session), 'depends', name]);
  const versioned = [...listing.matchAll(/Depends: ((\S+)-\d+)$/gm)];
  return versioned.find(([, , stem]) => stem === name)?.[1] ?? name;
}

/** Unpacks the packages into `root`, with those of their dependencies that the machine lacks. */
export async function unpackPackages(
  session: AptSession,
  packages: readonly string[],
  root: string,
): Promise<void> {
  const archives = join(session.folder, 'archives');
  await rm(archives, { recursive: true, force: true });
  await mkdir(join(archives, 'partial'), { recursive: true });

  const names: string[] = [];
  for (const name of packages) names.push(await followMetapackage(session, name));
  const flags = ['--download-only', '--reinstall', '--no-install-recommends', '--yes'];
  await run(session, 'apt-get', [...aptOptions(session), 'install', ...flags, ...names], (line) => {
    const [, name, size] = /^Get:\d+ .* (\S+) \S+ \S+ \[(.+)\]$/.exec(line) ?? [];
    if (name) session.onProgress(`Downloading ${name} (${size})`);
  });

  session.onProgress(`Unpacking ${names.join(', ')}`);
  for (const file of await readdir(archives)) {
    // A C library works only with its own loader, and programs get the machine's.
    if (!file.endsWith('.deb') || file.startsWith('libc6_')) continue;
    await run(session, 'dpkg-deb', ['--extract', join(archives, file), root]);
  }
}
