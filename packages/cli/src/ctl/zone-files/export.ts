import { printable } from '@tidemark/contracts';
import { connectToOrg } from '../connection.ts';
import type { Context } from '../context.ts';

export async function exportZone({ flags, output }: Context, zone: string): Promise<void> {
  const { client, org } = await connectToOrg(flags);
  const text = await client.call('exportZoneFile', { params: { org, zone } });
  if (output.json) return output.addToDocument({ zone, zone_file: text });
  // A file gets the exact text; a terminal gets no control characters but the layout's.
  process.stdout.write(process.stdout.isTTY ? text.replace(/[^\n\t]+/g, printable) : text);
}
