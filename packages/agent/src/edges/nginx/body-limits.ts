import { block } from './syntax.ts';

// nginx cannot take a body's limit from a variable, and a location that proxies is costly to load.
// So a request for a site with its own limit passes through a small location that only applies it.

export const ADMITTED_LOCATION = '@tidemark_admitted';
/** The operator's directives may read `$uri`. It ends a location's `rewrite` directives, so it comes last. */
export const RESTORE_URI = 'rewrite ^ $tidemark_uri break;';
/**
 * For `ADMITTED_LOCATION`. nginx applies it only to a body that has neither a stated length nor been read,
 * which HTTP/2 allows in a plain GET. No site's limit is lower.
 */
export const LEAST_LIMIT = 'client_max_body_size 1m;';

/** For the `http` block. A body of no stated length must be read to be measured. */
export const BODY_LENGTH_MAP = block(
  'map "$content_length/$request_method/$http_transfer_encoding$content_type" $tidemark_length',
  ['~^[0-9] stated;', '/GET/ stated;', '/HEAD/ stated;', 'default unstated;'],
);

/** For `location /`. It needs `$tidemark_max_body_mb`. */
export const TO_BODY_LIMIT = [
  'client_max_body_size 0;',
  'set $tidemark_uri $uri;',
  'rewrite ^ /.tidemark/$tidemark_length/$tidemark_max_body_mb last;',
];

/** `reading` has the lines for a location that reads a body. */
export function bodyLimitLocations(limitsMb: Set<number>, reading: string[]): string[] {
  const limits = [...limitsMb].sort((a, b) => a - b);
  const limited = (kind: string, lines: string[]): string[] =>
    limits.map((limit) =>
      block(`location = /.tidemark/${kind}/${limit}`, [
        `client_max_body_size ${limit}m;`,
        ...lines,
      ]),
    );
  return [
    block('location ^~ /.tidemark/stated/', [
      'internal;',
      ...limited('stated', [RESTORE_URI, `try_files /tidemark-no-such-file ${ADMITTED_LOCATION};`]),
    ]),
    // Only `mirror` reads a body without proxying, and `try_files` would leave before it runs.
    // The request goes on when nginx then finds no file.
    block('location ^~ /.tidemark/unstated/', [
      'internal;',
      ...reading,
      'mirror /.tidemark/read;',
      'root /tidemark-no-such-folder;',
      'log_not_found off;',
      'recursive_error_pages on;',
      `error_page 404 405 = ${ADMITTED_LOCATION};`,
      ...limited('unstated', [RESTORE_URI]),
    ]),
    block('location = /.tidemark/read', ['internal;', 'client_max_body_size 0;', 'return 204;']),
  ];
}
