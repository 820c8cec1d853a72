import { execFileSync } from 'node:child_process';
import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { startEmbeddedServers } from '../servers/start.ts';
import { findPrograms } from './find.ts';
import { describeMachine, isDebianLike, type Machine } from './machine.ts';

let folder: string;
beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'tidemark find-'));
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await rm(folder, { recursive: true });
});

const bareMac = (): Machine => ({
  platform: 'darwin',
  release: {},
  root: folder,
  programFolders: [],
});

test('installed programs and data files are used; what cannot be run is passed over', async () => {
  const programFolders = ['a', 'b', 'c'].map((name) => join(folder, name));
  const rules = join(folder, 'usr/share/modsecurity-crs/rules');
  for (const path of [...programFolders, join(folder, 'a/nsd'), rules]) {
    await mkdir(path, { recursive: true });
  }
  await writeFile(join(folder, 'b/nsd'), '', { mode: 0o644 });
  await writeFile(join(folder, 'c/nsd'), '', { mode: 0o755 });

  const machine = { ...bareMac(), programFolders };
  expect(await findPrograms(['nsd', 'modsecurity-crs'], { machine })).toEqual({
    nsd: { path: join(folder, 'c/nsd'), env: {}, root: folder },
    'modsecurity-crs': { path: rules, env: {}, root: folder },
  });
});

test('without Debian or Ubuntu, one command installs all that is missing', async () => {
  await expect(startEmbeddedServers({ dataDir: folder, machine: bareMac() })).rejects.toThrow(
    /Not installed: postgres, redis-server, nats-server\..*\n {2}brew install postgresql@17 redis nats-server$/,
  );
  await expect(findPrograms(['modsecurity-crs'], { machine: bareMac() })).rejects.toThrow(
    'Homebrew has no formula for modsecurity-crs',
  );
});

// Only Debian and Ubuntu unpack. The real apt reads a repository on disk, so no network is needed.
describe.runIf(isDebianLike(await describeMachine()))('unpacking', () => {
  async function publish(name: string, file: string, depends?: string) {
    const tree = join(folder, 'trees', name);
    await mkdir(join(tree, 'DEBIAN'), { recursive: true, mode: 0o755 });
    await mkdir(join(tree, file, '..'), { recursive: true });
    await writeFile(join(tree, file), '#!/bin/sh\necho unpacked\n', { mode: 0o755 });
    const fields = [`Package: ${name}`, 'Version: 1', 'Architecture: all', 'Description: sample'];
    const control = `${[...fields, ...(depends ? [`Depends: ${depends}`] : [])].join('\n')}\n`;
    await writeFile(join(tree, 'DEBIAN/control'), control);
    const archive = join(folder, `${name}.deb`);
    execFileSync('dpkg-deb', ['--build', tree, archive], { stdio: 'pipe' });
    const size = execFileSync('stat', ['-c%s', archive]).toString().trim();
    const digest = execFileSync('sha256sum', [archive]).toString().slice(0, 64);
    const entry = `${control}Filename: ./${name}.deb\nSize: ${size}\nSHA256: ${digest}\n\n`;
    await writeFile(join(folder, 'Packages'), entry, { flag: 'a' });
  }

  async function bareDebian() {
    await publish('nsd', 'usr/sbin/nsd', 'libsample');
    await publish('libsample', 'usr/lib/x86_64-linux-gnu/libsample.so');
    await writeFile(
      join(folder, 'sources.list'),
      `deb [trusted=yes] copy:${encodeURI(folder)} ./\n`,
    );
    await writeFile(join(folder, 'status'), '');
    const settings = [
      `Dir::Etc::sourcelist "${folder}/sources.list";`,
      'Dir::Etc::sourceparts "-";',
      `Dir::State::status "${folder}/status";`,
      `APT::Update::Post-Invoke { "touch '${folder}/hook-ran'"; };`,
    ];
    await writeFile(join(folder, 'apt.conf'), `${settings.join('\n')}\n`);
    vi.stubEnv('APT_CONFIG', join(folder, 'apt.conf'));
    const machine = { ...(await describeMachine()), programFolders: [] };
    return { machine, cacheDir: join(folder, 'cache') };
  }

  test('two callers at once unpack a package and its dependency once', async () => {
    const progress: string[] = [];
    const options = { ...(await bareDebian()), onProgress: (line: string) => progress.push(line) };
    const [{ nsd }, second] = await Promise.all([
      findPrograms(['nsd'], options),
      findPrograms(['nsd'], options),
    ]);

    expect(second.nsd).toEqual(nsd);
    expect(execFileSync(nsd.path).toString()).toBe('unpacked\n');
    const [libraries = ''] = String(nsd.env.LD_LIBRARY_PATH).split(':');
    expect(await readdir(libraries)).toEqual(['libsample.so']);
    expect(progress.filter((line) => line === 'Unpacking nsd')).toHaveLength(1);
    expect(await readdir(folder)).not.toContain('hook-ran');
  });

  test('an interrupted unpacking leaves nothing that passes for whole', async () => {
    const options = await bareDebian();
    const interruption = new AbortController();
    const onProgress = (line: string) => line.startsWith('Unpacking') && interruption.abort();
    await expect(
      findPrograms(['nsd'], { ...options, onProgress, signal: interruption.signal }),
    ).rejects.toMatchObject({ name: 'AbortError' });

    expect(await readdir(options.cacheDir)).toEqual(['tidemark.lock']);
    const { nsd } = await findPrograms(['nsd'], options);
    expect(execFileSync(nsd.path).toString()).toBe('unpacked\n');
  });

  test('a package that cannot be had gives the cause and the command to install it', async () => {
    await expect(findPrograms(['etcd'], await bareDebian())).rejects.toThrow(
      /Not installed: etcd\..*No packages found.*sudo apt-get install etcd-server$/s,
    );
  });
});
