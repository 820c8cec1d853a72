import { printable } from '@tidemark/contracts';
import { connectToZone } from '../connection.ts';
import type { Context } from '../context.ts';
import { printTable } from '../terminal/table.ts';
import { parseVersionFlag } from '../values.ts';

export async function listFiles({ flags, output }: Context, zone: string): Promise<void> {
  const query = { version: parseVersionFlag(flags) };
  const { client, org } = await connectToZone(flags, zone);
  const list = await client.call('listFiles', { params: { org, zone }, query });
  const rows = list.items.map(({ path, size, executable, sha256 }) => [
    path,
    size,
    executable ? 'yes' : 'no',
    sha256.slice(0, 12),
  ]);
  printTable(output, list, ['PATH', 'BYTES', 'EXECUTABLE', 'SHA-256'], rows, 'It has no files.');
}

export async function getFile(
  { flags, output }: Context,
  zone: string,
  path: string,
): Promise<void> {
  const query = { version: parseVersionFlag(flags) };
  const { client, org } = await connectToZone(flags, zone);
  const bytes = Buffer.from(await client.call('getFile', { params: { org, zone, path }, query }));
  if (output.json) output.addToDocument({ path, content_base64: bytes.toString('base64') });
  // A terminal would obey the file's control characters.
  else if (process.stdout.isTTY)
    process.stdout.write(String(bytes).replace(/[^\n\t]+/g, printable));
  else process.stdout.write(bytes);
}
