import { printable } from '@tidemark/contracts';
import { EXIT, type ExitCode } from '../../exit.ts';
import { connectToZone } from '../connection.ts';
import type { Context } from '../context.ts';
import { usageError } from '../failure.ts';
import { exportFolder } from './export-folder.ts';

export async function exportZone(context: Context, zone?: string): Promise<ExitCode> {
  const { flags, output } = context;
  if (flags.allOrgs && (flags.dir === undefined || zone !== undefined))
    throw usageError('--all-orgs needs --dir, and takes no zone.');
  if (flags.dir !== undefined) return exportFolder(context, flags.dir, zone);
  if (zone === undefined) throw usageError('Give a zone, or --dir FOLDER for all of them.');
  const { client, org } = await connectToZone(flags, zone);
  const text = await client.call('exportZoneFile', { params: { org, zone } });
  // A file gets the exact text; a terminal gets no control characters but the layout's.
  const shown = process.stdout.isTTY ? text.replace(/[^\n\t]+/g, printable) : text;
  if (output.json) output.addToDocument({ zone, zone_file: text });
  else process.stdout.write(shown);
  return EXIT.done;
}
