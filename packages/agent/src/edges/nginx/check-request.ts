import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import { CHECK_HEADER, type Check } from '@tidemark/contracts';
import { NO_ANSWER } from '@tidemark/core';
import type { Endpoint } from '../../settings/endpoint.ts';
import { messageOf } from '../../system/errors.ts';
import type { CheckAnswer } from '../driver.ts';

const TIMEOUT_MS = 5000;
const LONGEST_HEADERS_BYTES = 256 * 1024;
const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 8;

type Nginx = Endpoint & { isSecure: boolean };

/** Reads no body. */
async function askOnce(
  { isSecure, ...nginx }: Nginx,
  { host, path }: Pick<Check, 'host' | 'path'>,
  cookies: Map<string, string>,
  signal: AbortSignal,
): Promise<http.IncomingMessage> {
  const headers = {
    host,
    accept: '*/*',
    'user-agent': 'Tidemark rollout check',
    [CHECK_HEADER]: '1',
    ...(cookies.size > 0 && { cookie: [...cookies.values()].join('; ') }),
  };
  const options = {
    ...nginx,
    path,
    headers,
    agent: false,
    // The node has seen for itself which certificate is shown.
    rejectUnauthorized: false,
    maxHeaderSize: LONGEST_HEADERS_BYTES,
    signal,
  };
  const request = (isSecure ? https : http).get(options).on('error', () => {});
  const timer = setTimeout(
    () => request.destroy(new Error(`timed out after ${TIMEOUT_MS / 1000} s`)),
    TIMEOUT_MS,
  );
  try {
    const [response] = (await once(request, 'response')) as [http.IncomingMessage];
    return response;
  } finally {
    clearTimeout(timer);
    request.destroy();
  }
}

/** Follows redirects as a browser would, but only while they stay on the same host and scheme. */
async function isRedirectLoop(
  nginx: Nginx,
  { host, path }: Check,
  first: http.IncomingMessage,
  signal: AbortSignal,
): Promise<boolean> {
  const cookies = new Map<string, string>();
  let url = new URL(`${nginx.isSecure ? 'https' : 'http'}://${host}${path}`);
  let response = first;
  for (let redirects = 0; redirects < MOST_REDIRECTS; redirects += 1) {
    const { statusCode = 0, headers } = response;
    const next =
      REDIRECTS.includes(statusCode) && headers.location && URL.parse(headers.location, url.href);
    if (!next || next.origin !== url.origin) return false;
    for (const [pair = ''] of (headers['set-cookie'] ?? []).map((cookie) => cookie.split(';'))) {
      cookies.set(pair.replace(/=.*/, ''), pair);
    }
    url = next;
    response = await askOnce(nginx, { host, path: url.pathname + url.search }, cookies, signal);
  }
  return true;
}

/** Asks as a visitor would, and gives the first answer's status. */
export async function requestThrough(
  nginx: Nginx,
  check: Check,
  signal: AbortSignal,
): Promise<CheckAnswer> {
  try {
    const response = await askOnce(nginx, check, new Map(), signal);
    const loops = await isRedirectLoop(nginx, check, response, signal).catch(() => false);
    if (loops)
      return { status: NO_ANSWER, error: `${response.statusCode} begins a loop of redirects` };
    return { status: response.statusCode ?? NO_ANSWER };
  } catch (error) {
    signal.throwIfAborted();
    return { status: NO_ANSWER, error: messageOf(error) };
  }
}
