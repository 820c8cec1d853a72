import { BundleFile, count, quote, Version } from '@tidemark/contracts';
import * as z from 'zod';
import { type Tool, ZoneArgument } from '../tool.ts';

const Question = z.strictObject({
  zone: ZoneArgument,
  search: z.string().default('').describe('Part of the path'),
  limit: z.int().min(1).max(200).default(50),
});
const Files = z.object({ version: Version, total: z.int(), items: z.array(BundleFile) });

export const bundleFiles: Tool<typeof Question, typeof Files> = {
  name: 'bundle_files',
  title: "List a bundle's files",
  description:
    'Lists the paths, sizes and hashes of the files in a bundle, which is a zone of the kind `files`. It gives no contents.',
  input: Question,
  output: Files,
  async run({ zone, search, limit }, { client, org, signal }) {
    const { version, items: all } = await client.call('listFiles', {
      params: { org, zone },
      signal,
    });
    const found = all.filter(({ path }) => path.includes(search));
    const items = found.slice(0, limit);
    const lines = items.map(
      ({ path, size, executable }) =>
        `- ${quote(path)}: ${count(size, 'byte')}${executable ? ', executable' : ''}`,
    );
    const heading = `${items.length} of ${count(found.length, 'file')} in version ${version}.`;
    return { lines: [heading, ...lines], data: { version, total: found.length, items } };
  },
};
