import { constants, existsSync } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import { delimiter, join, resolve } from 'node:path';
import { listIfPresent } from '../files.ts';
import { type CacheOptions, fillCache, unpackRoot } from './cache.ts';
import { type ProgramName, sourceOf } from './catalog.ts';
import {
  defaultCacheDir,
  describeMachine,
  isDebianLike,
  type Machine,
  programFoldersUnder,
} from './machine.ts';

export interface Program {
  path: string;
  /** What to add to its environment: LD_LIBRARY_PATH when it was unpacked. */
  env: Record<string, string>;
  /** Where its package's other files are: "/", or the folder it was unpacked into. */
  root: string;
}

export interface FindOptions {
  onProgress?: (message: string) => void;
  signal?: AbortSignal;
  /** Default: TIDEMARK_CACHE_DIR, else "tidemark" in the user's cache folder. */
  cacheDir?: string;
  /** Default: this machine. */
  machine?: Machine;
}

/** Finds programs on the machine, and on Debian or Ubuntu unpacks those that it lacks. */
export async function findPrograms<Name extends ProgramName>(
  names: readonly Name[],
  options: FindOptions = {},
): Promise<Record<Name, Program>> {
  const machine = options.machine ?? (await describeMachine());
  const found = new Map<Name, Program>();
  for (const name of names) {
    const path = await locate(name, machine.root, machine.programFolders);
    if (path) found.set(name, { path, env: {}, root: machine.root });
  }

  const missing = names.filter((name) => !found.has(name));
  const cache: CacheOptions = {
    machine,
    cacheDir: resolve(options.cacheDir ?? defaultCacheDir()),
    onProgress: options.onProgress ?? (() => undefined),
    signal: options.signal,
  };
  if (missing.length > 0) await unpackMissing(missing, cache);
  for (const name of missing) found.set(name, await unpackedProgram(name, cache));
  return Object.fromEntries(found) as Record<Name, Program>;
}

/** One environment for a program and the modules it loads, which may be unpacked apart. */
export function environmentFor(...programs: Program[]): Record<string, string> {
  const folders = new Set(programs.flatMap(({ env }) => env.LD_LIBRARY_PATH ?? []));
  return folders.size > 0 ? { LD_LIBRARY_PATH: [...folders].join(delimiter) } : {};
}

async function unpackMissing(names: ProgramName[], cache: CacheOptions): Promise<void> {
  const notInstalled = `Not installed: ${names.join(', ')}.`;
  if (!isDebianLike(cache.machine)) {
    throw new Error(`${notInstalled} ${installAdvice(names, cache.machine)}`);
  }
  const packageSets = names.map((name) => sourceOf(name).debian);
  try {
    await fillCache(packageSets, cache);
  } catch (cause) {
    cache.signal?.throwIfAborted();
    const reason = cause instanceof Error ? cause.message : String(cause);
    const failure = `Could not unpack into ${cache.cacheDir}: ${reason}`;
    const advice = installAdvice(names, cache.machine);
    throw new Error(`${notInstalled} ${failure}\n${advice}`, { cause });
  }
}

function installAdvice(names: ProgramName[], machine: Machine): string {
  if (machine.platform === 'win32') return 'On Windows, run Tidemark under WSL.';
  if (isDebianLike(machine)) {
    const packages = new Set(names.flatMap((name) => sourceOf(name).debian));
    return `To install, run:\n  sudo apt-get install ${[...packages].join(' ')}`;
  }
  const withoutFormula = names.filter((name) => !sourceOf(name).brew);
  if (withoutFormula.length > 0) {
    return `Homebrew has no formula for ${withoutFormula.join(', ')}: use Debian or Ubuntu.`;
  }
  const formulas = new Set(names.map((name) => sourceOf(name).brew));
  return `To install with Homebrew, run:\n  brew install ${[...formulas].join(' ')}`;
}

async function unpackedProgram(name: ProgramName, cache: CacheOptions): Promise<Program> {
  const root = unpackRoot(sourceOf(name).debian, cache.cacheDir, cache.machine);
  const folders = sourceOf(name).file ? [] : await programFoldersUnder(root);
  const path = await locate(name, root, folders);
  if (!path) {
    throw new Error(`No usable ${name} in ${root}. Delete it to unpack it again.`);
  }
  return { path, root, env: { LD_LIBRARY_PATH: (await libraryFolders(root)).join(delimiter) } };
}

async function libraryFolders(root: string): Promise<string[]> {
  const folders: string[] = [];
  for (const parent of [join(root, 'usr/lib'), join(root, 'lib')]) {
    for (const name of await listIfPresent(parent)) {
      // libpulse, which Chromium links, finds its private part by an absolute path.
      if (name.includes('-linux-')) {
        folders.push(join(parent, name), join(parent, name, 'pulseaudio'));
      }
    }
    folders.push(parent);
  }
  return folders.filter((folder) => existsSync(folder));
}

async function locate(
  name: ProgramName,
  root: string,
  programFolders: string[],
): Promise<string | undefined> {
  for (const folder of programFolders) {
    if (await isExecutable(join(folder, name))) return join(folder, name);
  }
  const { file } = sourceOf(name);
  return file && existsSync(join(root, file)) ? join(root, file) : undefined;
}

async function isExecutable(path: string): Promise<boolean> {
  try {
    await access(path, constants.X_OK);
    return (await stat(path)).isFile();
  } catch {
    return false;
  }
}
