import { availableParallelism } from 'node:os';
import { DEFAULT_SETTINGS, LIMITS } from '@tidemark/contracts';
import ipaddr from 'ipaddr.js';
import * as z from 'zod';
import { Endpoint } from './endpoint.ts';
import { listOf, Path, Period, Text } from './fields.ts';

const Word = z
  .string()
  .regex(/^\w[\w.-]*$/, 'must be letters, digits, dots, hyphens or underscores');
const Range = z.string().refine(ipaddr.isValidCIDR, 'must be an address range, like 10.0.0.0/8');
const AddressOrRange = z.union(
  [z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()],
  'must be an address or a range, like 10.0.0.0/8',
);

const User = Word.default('nobody').describe('Whom the server runs as, under a root agent');
const Workers = z.int().min(1).max(256);

export const NsdSettings = z.strictObject({
  listen: listOf(Endpoint).describe('One `address:port` or a list. The first is probed'),
  pattern: Word.default('tidemark').describe('The pattern that zones are added with'),
  include_file: Path.optional().describe('Added to a supervised `nsd.conf`'),
  user: User,
  workers: Workers.default(1).describe('Server processes, when supervised'),
  /** Present when the system runs NSD. */
  system: z
    .strictObject({
      zones_dir: Path.describe('The folder of zone files'),
      control_socket: Path.prefault('/run/nsd/nsd.ctl').describe("NSD's control socket"),
    })
    .optional(),
});
export type NsdSettings = z.output<typeof NsdSettings>;

export const NginxSettings = z
  .strictObject({
    listen: listOf(Endpoint).describe('Where to serve HTTP, written as for NSD'),
    listen_tls: listOf(Endpoint).optional().describe('Where to serve HTTPS'),
    allow_origins: listOf(Range, 0).default([]).describe('Private ranges that origins may be in'),
    trusted_proxies: listOf(AddressOrRange, 0).default([]).describe("Your balancers' ranges"),
    resolvers: listOf(Endpoint).optional().describe("For origin names (default: the system's)"),
    origin_ca_file: Path.optional().describe(
      "For `https` origins: a bundle, or a folder made by `openssl rehash` (default: the system's)",
    ),
    include_file: Path.optional().describe('Added to each proxying `server` block'),
    http_include_file: Path.optional().describe('Added to the `http` block'),
    access_log: Path.refine((path) => !path.includes('$'), 'cannot hold "$"')
      .optional()
      .describe('Where a supervised nginx logs requests (default: nowhere)'),
    rules_file: Path.optional().describe('ModSecurity rules, loaded before the Core Rule Set'),
    max_body_mb: z
      .int()
      .min(DEFAULT_SETTINGS.max_body_mb)
      .max(LIMITS.maxBodyMb)
      .default(100)
      .describe('The most that a zone may set, from 16 to 1024'),
    old_connection_timeout: Period.prefault('1h').describe(
      'How long a connection outlives a change',
    ),
    max_old_workers: z
      .int()
      .min(1)
      .max(500)
      .optional()
      .describe('Workers kept for such connections (default: 10 per worker, at least 50)'),
    user: User,
    workers: Workers.default(availableParallelism).describe(
      'When supervised (default: one per core)',
    ),
    /** Present when the system runs nginx. */
    system: z
      .strictObject({
        config_dir: Path.refine(
          (path) => /^[\w./+-]+$/.test(path),
          'ModSecurity needs a path of only letters, digits and "._/+-"',
        ).describe('The folder that nginx includes'),
        pid_file: Path.prefault('/run/nginx.pid').describe("nginx's pid file"),
        test: Text.default('nginx -t -q').describe('Tests the configuration'),
        reload: Text.default('nginx -s reload').describe('Reloads it'),
      })
      .optional(),
  })
  .refine(({ system, access_log }) => !(system && access_log), {
    path: ['access_log'],
    message: 'cannot go with `system`, whose nginx has its own logs',
  });
export type NginxSettings = z.output<typeof NginxSettings>;
