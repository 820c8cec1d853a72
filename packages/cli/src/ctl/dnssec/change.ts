import { existsSync } from 'node:fs';
import { readText } from '@tidemark/agent';
import { DnssecStage, type KeyFile } from '@tidemark/contracts';
import { CommandError, type ExitCode } from '../../exit.ts';
import { connectToChange } from '../connection.ts';
import type { Context } from '../context.ts';
import { usageError } from '../failure.ts';
import { confirm, needsConfirming } from '../terminal/confirm.ts';
import { parseOptional, parseOptionalSeconds } from '../values.ts';
import { runUpdate } from '../zones/change.ts';
import { dsLines } from './read.ts';

function read(path: string): Promise<string> {
  return readText(path).catch((error: Error) => {
    // The value may be a key that was pasted in place of its file's name.
    const isPasted = /-----|Private-key-format/.test(path);
    throw new CommandError(
      isPasted
        ? 'A key is given by the name of its file.'
        : `Cannot read ${path}: ${error.message}`,
    );
  });
}

/** Either of BIND's two files names both, and so does their common stem. */
async function readKeyFile(path: string): Promise<KeyFile> {
  const stem = path.replace(/\.(key|private)$/, '');
  if (!existsSync(`${stem}.private`)) return { private_key: await read(path) };
  const hasPublicKey = existsSync(`${stem}.key`);
  return {
    private_key: await read(`${stem}.private`),
    public_key: hasPublicKey ? await read(`${stem}.key`) : undefined,
  };
}

export async function importKeys(
  context: Context,
  zone: string,
  first: string,
  second?: string,
): Promise<ExitCode> {
  const keys = await Promise.all((second ? [first, second] : [first]).map(readKeyFile));
  return runUpdate(context, zone, (client, request, reason) =>
    client.call('importKeys', { ...request, body: { keys, reason } }),
  );
}

export function rollOverKey(context: Context, zone: string): Promise<ExitCode> {
  return runUpdate(context, zone, (client, request, reason) =>
    client.call('rollOverKey', { ...request, body: { reason } }),
  );
}

export function abandonKey(context: Context, zone: string, keyId: string): Promise<ExitCode> {
  return runUpdate(context, zone, (client, request, reason) =>
    client.call('abandonKey', { ...request, body: { key_id: keyId, reason } }),
  );
}

export async function confirmParent({ flags, output }: Context, zone: string): Promise<void> {
  const ds_ttl = parseOptionalSeconds('--ds-ttl', flags.dsTtl);
  const stage = parseOptional(DnssecStage, '--stage', flags.stage);
  const asks = needsConfirming(flags);
  if (!asks && !stage) throw usageError('--yes needs --stage, as `dnssec show` names it.');
  const { client, org } = await connectToChange(flags, zone);
  const shown = await client.call('getDnssec', { params: { org, zone } });
  if (asks && shown.ds) {
    output.warn(dsLines(shown));
    const what = shown.ds.length > 0 ? 'this DS, and no older one' : 'no DS';
    await confirm(`Does every server of the parent of ${shown.zone} answer with ${what}?`);
  }
  const params = { org, zone: shown.zone_id };
  const body = { stage: stage ?? shown.stage, ds_ttl };
  output.done(
    await client.call('confirmParent', { params, body }),
    `Confirmed. Follow it with: tidemark ctl dnssec show ${shown.zone}`,
  );
}
