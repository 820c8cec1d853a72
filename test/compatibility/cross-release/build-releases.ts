// Builds each release from the git history, with its own lockfile, before any check runs.
import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { TestProject } from 'vitest/node';
import { fetchServerPrograms } from '../../support/embedded.ts';
import { RELEASES } from './releases.ts';

declare module 'vitest' {
  interface ProvidedContext {
    /** Holds a built checkout for each release, named by its version. */
    releasesDir: string;
  }
}

const ROOT = join(import.meta.dirname, '../../..');
const run = promisify(execFile);

async function requireCommit(version: string, commit: string) {
  try {
    await run('git', ['cat-file', '-e', `${commit}^{commit}`], { cwd: ROOT });
  } catch (error) {
    throw new Error(
      `Release ${version} is built from commit ${commit}, which git cannot find here. ` +
        'This check needs the whole history: in a shallow clone, run `git fetch --unshallow`.',
      { cause: error },
    );
  }
}

export async function buildRelease(commit: string, dir: string) {
  const archive = `${dir}.tar`;
  await mkdir(dir);
  await run('git', ['archive', '--output', archive, commit], { cwd: ROOT });
  await run('tar', ['-xf', archive, '-C', dir]);
  await run('npm', ['run', 'build'], { cwd: dir });
}

export default async function setup(project: TestProject) {
  for (const { version, commit } of RELEASES) await requireCommit(version, commit);
  await fetchServerPrograms({ onProgress: (message) => console.error(message) });

  const releasesDir = await mkdtemp(join(tmpdir(), 'tidemark-releases-'));
  const removeReleases = () => rm(releasesDir, { recursive: true, force: true });
  try {
    for (const { version, commit } of RELEASES) {
      console.error(`Building release ${version}…`);
      await buildRelease(commit, join(releasesDir, version));
    }
  } catch (error) {
    await removeReleases();
    throw error;
  }
  project.provide('releasesDir', releasesDir);
  return removeReleases;
}
