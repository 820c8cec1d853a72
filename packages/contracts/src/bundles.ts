import * as z from 'zod';
import { isId, QueryBoolean, QueryNumber, Reason, Version } from './common.ts';
import { LIMITS } from './limits.ts';

// A bundle is a zone that holds files. Its name is one label, which no DNS zone's is. The store, the log
// and nodes know it by its full name, `organisation/bundle`, so that it is as unique as a domain.

export const BUNDLE_NAME = /^[a-z0-9][a-z0-9_-]{0,62}$/;

export const FullBundleName = z
  .string()
  .regex(
    /^[a-z0-9][a-z0-9._-]{0,127}\/[a-z0-9][a-z0-9_-]{0,62}$/,
    'must be organisation/bundle in lower case, like acme/haproxy',
  );

/** Takes a full name. A reverse zone can have a slash too, but not in its last label. */
export function isBundle(name: string): boolean {
  // The first test is only for speed: a verdict asks this for every node.
  return name.includes('/') && name.lastIndexOf('/') > name.lastIndexOf('.');
}

/** What its organisation calls a zone of either kind. */
export function shortName(name: string): string {
  return isBundle(name) ? name.slice(name.indexOf('/') + 1) : name;
}

/** Null if the reference, short or full, can name none of the organisation's bundles. */
export function fullBundleName(org: string, reference: string): string | null {
  const given = reference.toLowerCase();
  const name = given.startsWith(`${org}/`) ? given.slice(org.length + 1) : given;
  return BUNDLE_NAME.test(name) && !isId(name) ? `${org}/${name}` : null;
}

export const ZoneKind = z.enum(['dns', 'files']);
export type ZoneKind = z.output<typeof ZoneKind>;

export function kindOf(name: string): ZoneKind {
  return isBundle(name) ? 'files' : 'dns';
}

/** Null for a path that stays inside its folder, and that every file system can hold. */
export function findPathFault(path: string): string | null {
  if (path.split('/').some((part) => ['', '.', '..'].includes(part)))
    return 'must be relative, like conf.d/site.cfg, with no empty part, "." or ".."';
  if (/[\\\p{Control}\p{Format}\p{Surrogate}]/u.test(path))
    return 'can have no backslash, and no control or invisible character';
  const isTooLong = new TextEncoder().encode(path).length > LIMITS.filePathBytes;
  return isTooLong ? `can have ${LIMITS.filePathBytes} bytes at most` : null;
}

export const FilePath = z.string().superRefine((path, context) => {
  const message = findPathFault(path);
  if (message) context.addIssue({ code: 'custom', message });
});

const FileData = z.object({
  sha256: z.string().describe('In hex'),
  size: z.int().describe('In bytes'),
  executable: z.boolean(),
});
export type FileData = z.output<typeof FileData>;

export const BundleFile = z.object({ path: z.string(), ...FileData.shape });
export type BundleFile = z.output<typeof BundleFile>;

export const FileList = z.object({ version: Version, items: z.array(BundleFile) });

export const FileDiff = z.object({
  path: z.string(),
  before: FileData.nullable(),
  after: FileData.nullable(),
  patch: z
    .string()
    .nullable()
    .describe('The hunks of a unified diff. Null unless it is text, and little enough to compare'),
});
export type FileDiff = z.output<typeof FileDiff>;

export const FileEdit = z
  .strictObject({
    path: FilePath,
    content: z
      .string()
      .refine((text) => !/\p{Surrogate}/u.test(text), 'must be valid Unicode')
      .optional()
      .describe('Text, which is stored as UTF-8'),
    content_base64: z.base64().meta({ format: 'byte' }).optional(),
    sha256: z
      .string()
      .regex(/^[0-9a-f]{64}$/i, 'must be 64 hex digits')
      .optional()
      .describe('Of content that the bundle has already'),
    delete: z.literal(true).optional(),
    executable: z.boolean().optional().describe('Default: as it is, and false for a new file'),
  })
  .refine(
    ({ path: _path, executable: _executable, ...ways }) => Object.keys(ways).length === 1,
    'must have one of content, content_base64, sha256 and delete',
  );
export type FileEdit = z.output<typeof FileEdit>;

export const FilesQuery = z.strictObject({
  version: QueryNumber.pipe(Version).optional().describe('Default: the latest'),
});

export const putFileOptions = {
  executable: QueryBoolean.optional().describe('Default: as it is, and false for a new file'),
  reason: Reason.optional(),
};

/** In the store and for nodes, a file is a record set of this type, so that versions and deltas hold both. */
export const FILE_TYPE = 'FILE';

/** The one value of that set. */
export function formatFileValue({ sha256, size, executable }: FileData): string {
  return `${sha256} ${size} ${executable ? '755' : '644'}`;
}

export function parseFileValue([value = '']: string[]): FileData {
  const [sha256 = '', size, mode] = value.split(' ');
  return { sha256, size: Number(size), executable: mode === '755' };
}
