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

/** Asks as a visitor would. It follows no redirect, and reads no body. */
export async function requestThrough(
  { isSecure, ...nginx }: Endpoint & { isSecure: boolean },
  { host, path }: Check,
  signal: AbortSignal,
): Promise<CheckAnswer> {
  const headers = {
    host,
    accept: '*/*',
    'user-agent': 'Tidemark rollout check',
    [CHECK_HEADER]: '1',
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
    return { status: response.statusCode ?? NO_ANSWER };
  } catch (error) {
    signal.throwIfAborted();
    return { status: NO_ANSWER, error: messageOf(error) };
  } finally {
    clearTimeout(timer);
    request.destroy();
  }
}
