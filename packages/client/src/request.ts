import type { Route } from '@tidemark/contracts';
import { badArgument } from './error.ts';
import type { AnyCallOptions } from './route-types.ts';

export interface Endpoint {
  /** With no trailing slash. */
  url: string;
  token: string | null;
}

export interface PreparedRequest {
  url: string;
  init: RequestInit;
}

export function parseEndpoint(url: string, token: string | null): Endpoint {
  const parsed = /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url) : null;
  if (parsed === null) throw badArgument(`${JSON.stringify(url)} is not an http or https URL`);
  if (parsed.username || parsed.password || parsed.search || parsed.hash) {
    throw badArgument("The server's URL must have no user name, password, query or fragment");
  }
  // Checked here because fetch would quote a malformed secret in its error.
  if (token !== null && !/^[\x21-\x7e]+$/.test(token.trim())) {
    throw badArgument('The token is empty, or has spaces or other characters that no token has');
  }
  return { url: parsed.origin + parsed.pathname.replace(/\/+$/, ''), token: token?.trim() ?? null };
}

/** Built once for all attempts of a call, so that they share one idempotency key. */
export function prepareRequest(
  endpoint: Endpoint,
  route: Route,
  options: AnyCallOptions,
): PreparedRequest {
  const headers = new Headers();
  if (endpoint.token) headers.set('authorization', `Bearer ${endpoint.token}`);
  if (route.method === 'GET' && route.media) headers.set('accept', route.media);
  if (options.ifMatch !== undefined && options.ifMatch !== null)
    headers.set('if-match', `"${options.ifMatch}"`);
  if (route.changesZone && !options.query?.dry_run) {
    headers.set('idempotency-key', options.idempotencyKey ?? randomKey());
  }

  let body: RequestInit['body'];
  if (route.body && route.media) {
    headers.set('content-type', route.media);
    body = options.body as RequestInit['body'];
  } else if (route.body) {
    headers.set('content-type', 'application/json');
    body = JSON.stringify(options.body ?? {});
  }

  return {
    url: endpoint.url + fillPath(route.path, options.params) + queryString(options.query),
    // A followed redirect can turn a change into a GET, whose 200 would pass for success.
    init: { method: route.method, headers, body, redirect: 'manual' },
  };
}

function fillPath(path: string, params: AnyCallOptions['params'] = {}): string {
  return path.replace(/:(\w+)/g, (_match, name: string) => {
    const value = String(params[name] ?? '');
    const parts = name === 'path' ? value.split('/') : [value];
    // URL parsers resolve dot segments even when encoded: the request would reach another route.
    if (parts.some((part) => ['', '.', '..'].includes(part)) || /\p{Surrogate}/u.test(value)) {
      throw badArgument(
        `${name}: ${JSON.stringify(value)} is not ${name === 'path' ? 'a relative path' : 'a name or an id'}`,
      );
    }
    return parts.map(encodeURIComponent).join('/');
  });
}

function queryString(query: AnyCallOptions['query'] = {}): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) search.set(name, String(value));
  }
  const text = search.toString();
  return text === '' ? '' : `?${text}`;
}

/** Browsers offer `crypto.randomUUID` only on secure pages. */
function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
