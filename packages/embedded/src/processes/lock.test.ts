import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import { lockDataFolder } from './lock.ts';
import { formatIdentity, identify } from './table.ts';

let folder: string;
beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'tidemark-lock-'));
});
afterEach(() => rm(folder, { recursive: true }));

async function leaveClaim(text: string) {
  await mkdir(join(folder, 'tidemark.lock'), { recursive: true });
  await writeFile(join(folder, 'tidemark.lock', 'claim'), text);
}

test('a live holder is named, and a killed one is taken over at once', async () => {
  const holder = spawn('cat');
  onTestFinished(() => void holder.kill());
  const identity = await identify(Number(holder.pid));
  await leaveClaim(identity ? formatIdentity(identity) : '');
  await expect(lockDataFolder(folder)).rejects.toThrow(`in use by process ${holder.pid}.`);

  holder.kill('SIGKILL');
  await once(holder, 'exit');
  await lockDataFolder(folder);
  await expect(lockDataFolder(folder)).rejects.toMatchObject({ pid: process.pid });
});

test("releasing twice does not release the next holder's lock", async () => {
  const first = await lockDataFolder(folder);
  await first.release();
  await lockDataFolder(folder);
  await first.release();
  await expect(lockDataFolder(folder)).rejects.toThrow('in use');
});

test.each([
  ['whose pid was reused', `${process.pid} another start time`],
  ['cut short by a crash', ''],
])('exactly one of many takes over a lock %s', async (_, claim) => {
  await leaveClaim(claim);
  const attempts = await Promise.allSettled(
    Array.from({ length: 20 }, () => lockDataFolder(folder)),
  );
  const refusals = attempts.flatMap((attempt) =>
    attempt.status === 'rejected' ? attempt.reason.name : [],
  );
  expect(refusals).toEqual(Array(19).fill('FolderLockedError'));
});
