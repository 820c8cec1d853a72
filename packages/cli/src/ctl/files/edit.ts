import { hash } from 'node:crypto';
import { basename } from 'node:path';
import { type FileEdit, quote } from '@tidemark/contracts';
import { CommandError, type ExitCode } from '../../exit.ts';
import { connectToZone } from '../connection.ts';
import type { Context, Flags } from '../context.ts';
import { usageError } from '../failure.ts';
import { parseRolloutPlan } from '../rollouts/plan.ts';
import { runRollout } from '../rollouts/start.ts';
import { runUpdate } from '../zones/change.ts';
import { findFilesIn, type LocalFile, readLocalFiles } from './local-files.ts';

/** A file whose content the bundle has already is sent as its hash. */
async function toEdits(flags: Flags, zone: string, files: LocalFile[]): Promise<FileEdit[]> {
  const { client, org } = await connectToZone(flags, zone);
  const { items } = await client.call('listFiles', { params: { org, zone } });
  const stored = new Set(items.map(({ sha256 }) => sha256));
  return files.map(({ bytes, ...file }) => {
    const sha256 = hash('sha256', bytes);
    return stored.has(sha256)
      ? { ...file, sha256 }
      : { ...file, content_base64: bytes.toString('base64') };
  });
}

function editFiles(
  context: Context,
  zone: string,
  edits: { files: FileEdit[]; replace_files?: boolean; force?: boolean },
): Promise<ExitCode> {
  const { role, verify, now } = context.flags;
  if (role || verify)
    throw usageError(
      "--role and --verify are for DNS zones. Each node runs a bundle's verify command.",
    );
  const plan = parseRolloutPlan(context.flags);
  if (plan) return runRollout(context, zone, { ...plan, ...edits });
  return runUpdate(context, zone, (client, request, reason) =>
    client.call('changeZone', { ...request, body: { ...edits, now, reason } }),
  );
}

export async function syncFiles(context: Context, zone: string, dir: string): Promise<ExitCode> {
  const { force } = context.flags;
  const local = readLocalFiles(findFilesIn(dir));
  if (local.length === 0 && !force)
    throw new CommandError(
      `${quote(dir)} has no files. To delete all of the bundle's, add --force.`,
    );
  const files = await toEdits(context.flags, zone, local);
  return editFiles(context, zone, { files, replace_files: true, force });
}

export async function putFiles(
  context: Context,
  zone: string,
  sources: string[],
): Promise<ExitCode> {
  const { path: target = '' } = context.flags;
  const isFolder = target === '' || target.endsWith('/');
  if (!isFolder && sources.length > 1)
    throw usageError('For several files, --path must be a folder, ending in /.');
  const local = readLocalFiles(
    sources.map((source) => ({ source, path: isFolder ? target + basename(source) : target })),
  );
  return editFiles(context, zone, { files: await toEdits(context.flags, zone, local) });
}

export function deleteFiles(context: Context, zone: string, paths: string[]): Promise<ExitCode> {
  return editFiles(context, zone, { files: paths.map((path) => ({ path, delete: true })) });
}
