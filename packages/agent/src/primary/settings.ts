import { Name, NodeAddress } from '@tidemark/contracts';
import { TSIG_ALGORITHMS } from '@tidemark/dns-transport';
import * as z from 'zod';
import { Endpoint } from '../settings/endpoint.ts';
import { HostName, Path } from '../settings/fields.ts';

const MOST_SECONDARIES = 100;

/** It goes into other servers' settings as it is. */
const KeyName = z
  .string()
  .toLowerCase()
  .regex(
    /^\w[\w-]{0,62}(\.\w[\w-]{0,62}){0,2}\.?$/,
    'must be up to three labels of letters, digits and hyphens',
  )
  .transform((name) => name.replace(/\.$/, ''));

const SecondarySettings = z.strictObject({
  name: Name.describe("The node's name"),
  address: NodeAddress.describe('Where it answers queries and takes NOTIFY'),
  token_file: Path.optional().describe("Without `join`: a file with its node's token"),
  uses_catalog: z.boolean().default(true).describe('False if its zones are listed by hand'),
  key: z.strictObject({
    name: KeyName.describe('Its own TSIG key'),
    algorithm: z.enum(TSIG_ALGORITHMS).default('hmac-sha256').describe("The key's algorithm"),
    secret_file: Path.describe("A file with the key's secret, in base64"),
  }),
});
export type SecondarySettings = z.output<typeof SecondarySettings>;

function areDistinct(secondaries: SecondarySettings[]): boolean {
  const traits = secondaries.flatMap(({ name, address, key, token_file }) => [
    `name ${name}`,
    `address ${address}`,
    `key ${key.name}`,
    `token ${token_file ?? name}`,
  ]);
  return new Set(traits).size === traits.length;
}

export const PrimarySettings = z.strictObject({
  listen: Endpoint.describe('Where secondaries fetch zones, as `address:port`'),
  catalog: HostName.default('catalog.invalid').describe("The catalog zone's name"),
  secondaries: z
    .array(SecondarySettings)
    .min(1)
    .max(MOST_SECONDARIES)
    .refine(areDistinct, 'must each have their own name, address, key and token'),
});
export type PrimarySettings = z.output<typeof PrimarySettings>;
