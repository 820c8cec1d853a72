import { LIMITS } from '@tidemark/contracts';
import { block } from '../syntax.ts';
import { BINARY_MEDIA_TYPE } from './media-types.ts';

// The proxy's half of the WAF: it sends each request to the inspector, and goes on to the origin
// only if the inspector's answer names that location. Any failure therefore refuses the request.

export const PASSED_LOCATION = '@tidemark_passed';
export const INSPECTOR_HOST = '127.0.0.1';
/** Where the inspector answers for a request whose inspection was cut short. It runs no rules. */
export const FALLBACK_HOST = '127.0.0.2';

const HEAD_ONLY_PATH = '/.tidemark/head';

/** A worker is ended once one request has had this much of its time. Large uploads need the most. */
export function inspectionLimitMs(maxBodyMb: number): number {
  return Math.max(5000, 30 * maxBodyMb);
}

/** For the `http` block. */
export function inspectionTables(port: number): string[] {
  return [
    // No connection is kept: its next request could find that worker busy.
    block('upstream tidemark_inspector', [
      `server ${INSPECTOR_HOST}:${port} max_fails=0;`,
      `server ${FALLBACK_HOST}:${port} max_fails=0 backup;`,
    ]),
    `map $content_type $tidemark_is_binary { "~*${BINARY_MEDIA_TYPE}" 1; default ""; }`,
  ];
}

const ASK_INSPECTOR = [
  'proxy_pass http://tidemark_inspector$request_uri;',
  'proxy_http_version 1.1;',
  'proxy_set_header Host $host;',
  'proxy_set_header Tidemark-Waf "$tidemark_waf $request_id";',
  // From 1.23, nginx reads both spellings as one header.
  'proxy_set_header Tidemark_Waf "";',
  'proxy_set_header Tidemark-Address $remote_addr;',
  // A body in memory is sent with its head, so the worker accepts nothing else in between.
  'client_body_buffer_size 128k;',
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

/** `admission` has the lines that may refuse a request before its body is read. */
export function inspectingLocations(admission: string[]): string[] {
  return [
    block('location /', [
      ...admission,
      `if ($tidemark_is_binary) { rewrite ^ ${HEAD_ONLY_PATH} last; }`,
      ...ASK_INSPECTOR,
    ]),
    block(`location = ${HEAD_ONLY_PATH}`, [
      'internal;',
      ...admission,
      ...ASK_INSPECTOR,
      'proxy_pass_request_body off;',
      'proxy_set_header Content-Length 0;',
    ]),
  ];
}
