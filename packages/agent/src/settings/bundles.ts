import { FullBundleName, LIMITS } from '@tidemark/contracts';
import * as z from 'zod';
import { Path, Text } from './fields.ts';

/** Of the folder beside a bundle's `dir` that has its two copies. */
export const COPIES_SUFFIX = '.tidemark';

const BundleSettings = z.strictObject({
  dir: Path.describe('Where its files appear. It must be missing or empty at first'),
  check: Text.optional().describe('A command that tests the staged copy in `$1`'),
  reload: Text.optional().describe('A command that loads `dir`, and ends once it is loaded'),
  verify: Text.optional().describe('A command that shows the server to work'),
});
export type BundleSettings = z.output<typeof BundleSettings>;

export const Bundles = z
  .record(FullBundleName, BundleSettings, {
    error: (issue) =>
      issue.code === 'invalid_key'
        ? issue.issues[0]?.message
        : 'must have each bundle as a key, such as default/haproxy:',
  })
  .refine(
    (bundles) => Object.keys(bundles).length <= LIMITS.bundlesPerNode,
    `can name ${LIMITS.bundlesPerNode} at most`,
  );
