import { availableParallelism } from 'node:os';
import { LIMITS } from '@tidemark/contracts';
import { block, quoted } from '../syntax.ts';
import { BINARY_MEDIA_TYPE } from './media-types.ts';

// The proxy's half of the WAF: it sends each request to the inspector, and goes on to the origin
// only if the inspector's answer names that location. Any failure therefore refuses the request.

export const PASSED_LOCATION = '@tidemark_passed';
export const INSPECTOR_HOST = '127.0.0.1';
/** Where the inspector answers for a request whose inspection was cut short. It runs no rules. */
export const FALLBACK_HOST = '127.0.0.2';

/** More than there are cores, so that slow requests leave some for the rest. */
export const WORKER_COUNT = Math.max(16, 2 * availableParallelism());
export const WORKERS_PER_FLOODED_ZONE = Math.floor(WORKER_COUNT / 4);
export const FLOODED_FOLDER = 'flooded';

const HEAD_ONLY_PATH = '/.tidemark/head';

/** A worker is ended once one request has had this much of its time. Large uploads need the most. */
export function inspectionLimitMs(maxBodyMb: number): number {
  return Math.max(5000, 30 * maxBodyMb);
}

/** No connection is kept: its next request could find that worker busy. */
function upstream(name: string, port: number, mostAtOnce = 0): string {
  return block(`upstream ${name}`, [
    ...(mostAtOnce > 0 ? ['zone tidemark_flooded 1m;'] : []),
    `server ${INSPECTOR_HOST}:${port} max_fails=0 max_conns=${mostAtOnce};`,
    `server ${FALLBACK_HOST}:${port} max_fails=0 backup;`,
  ]);
}

/** For the `http` block. */
export function inspectionTables(port: number): string[] {
  return [
    upstream('tidemark_inspector', port),
    // By the first digit of a zone's id, so that two flooded zones seldom share a limit.
    ...[...'0123456789abcdef'].map((digit) =>
      upstream(`tidemark_flooded_${digit}`, port, WORKERS_PER_FLOODED_ZONE),
    ),
    'map $tidemark_waf $tidemark_zone_id { "~^(?<tidemark_word>[^ ]+)" $tidemark_word; }',
    block(
      'map "$request_length $request_method $content_length $tidemark_zone_id" $tidemark_flooded',
      [
        // Too short to be slow. Other methods may have a body whose length is not stated.
        '"~^1?[0-9]{1,3} (?:GET |HEAD |[A-Z]+ [0-9]{1,3}) " tidemark_inspector;',
        '"~ (?<tidemark_digit>[0-9a-f])[^ ]+$" tidemark_flooded_$tidemark_digit;',
      ],
    ),
    `map $content_type $tidemark_is_binary { "~*${BINARY_MEDIA_TYPE}" 1; default ""; }`,
  ];
}

/** A body in memory is sent with its head, so the worker accepts nothing else in between. */
export const BODY_BUFFER = 'client_body_buffer_size 128k;';

const ASK_INSPECTOR = [
  'proxy_pass http://$tidemark_inspector$request_uri;',
  'proxy_http_version 1.1;',
  'proxy_set_header Host $host;',
  'proxy_set_header Tidemark-Waf "$tidemark_waf $request_id";',
  // From 1.23, nginx reads both spellings as one header.
  'proxy_set_header Tidemark_Waf "";',
  'proxy_set_header Tidemark-Address $remote_addr;',
  BODY_BUFFER,
  'proxy_intercept_errors on;',
  'proxy_next_upstream error timeout non_idempotent;',
  // The agent ends an inspection much sooner, but may be away.
  `proxy_read_timeout ${2 * inspectionLimitMs(LIMITS.maxBodyMb)}ms;`,
  // What `include_file` sets is meant for origins.
  'proxy_next_upstream_tries 0;',
  'proxy_next_upstream_timeout 0;',
  'proxy_request_buffering on;',
  'proxy_pass_request_headers on;',
  'proxy_ignore_headers Expires;',
  'proxy_bind off;',
  'proxy_cache off;',
];

/** For the `server` block. `headLimit` limits a body of which only the head is inspected. */
export function inspectorLines(headLimit: string[], pathOf: (file: string) => string): string[] {
  const mark = quoted(pathOf(`${FLOODED_FOLDER}/$tidemark_zone_id`));
  return [
    'set $tidemark_inspector tidemark_inspector;',
    `if (-f ${mark}) { set $tidemark_inspector $tidemark_flooded; }`,
    block(`location = ${HEAD_ONLY_PATH}`, [
      'internal;',
      ...headLimit,
      ...ASK_INSPECTOR,
      'proxy_pass_request_body off;',
      'proxy_set_header Content-Length 0;',
    ]),
  ];
}

/** For the location that takes an admitted request. */
export const INSPECT = [
  `if ($tidemark_is_binary) { rewrite ^ ${HEAD_ONLY_PATH} last; }`,
  ...ASK_INSPECTOR,
];
