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

const User = Word.default('nobody');
const Workers = z.int().min(1).max(256);

export const NsdSettings = z.strictObject({
  listen: listOf(Endpoint),
  pattern: Word.default('tidemark'),
  include_file: Path.optional(),
  user: User,
  workers: Workers.default(1),
  /** Present when the system runs NSD. */
  system: z
    .strictObject({ zones_dir: Path, control_socket: Path.prefault('/run/nsd/nsd.ctl') })
    .optional(),
});
export type NsdSettings = z.output<typeof NsdSettings>;

export const NginxSettings = z.strictObject({
  listen: listOf(Endpoint),
  listen_tls: listOf(Endpoint).optional(),
  allow_origins: listOf(Range, 0).default([]),
  trusted_proxies: listOf(AddressOrRange, 0).default([]),
  resolvers: listOf(Endpoint).optional(),
  origin_ca_file: Path.optional(),
  include_file: Path.optional(),
  rules_file: Path.optional(),
  max_body_mb: z.int().min(DEFAULT_SETTINGS.max_body_mb).max(LIMITS.maxBodyMb).default(100),
  old_connection_timeout: Period.prefault('1h'),
  max_old_workers: z.int().min(1).max(500).optional(),
  user: User,
  workers: Workers.default(availableParallelism),
  /** Present when the system runs nginx. */
  system: z
    .strictObject({
      config_dir: Path.refine(
        (path) => /^[\w./+-]+$/.test(path),
        'ModSecurity needs a path of only letters, digits and "._/+-"',
      ),
      pid_file: Path.prefault('/run/nginx.pid'),
      test: Text.default('nginx -t -q'),
      reload: Text.default('nginx -s reload'),
    })
    .optional(),
});
export type NginxSettings = z.output<typeof NginxSettings>;
