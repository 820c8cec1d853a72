import { readFile } from 'node:fs/promises';
import * as http from 'node:http';
import * as https from 'node:https';
import { buffer } from 'node:stream/consumers';
import { rootCertificates } from 'node:tls';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { Problem } from '@tidemark/contracts';
import type * as z from 'zod';
import { type Settings, SettingsError } from '../settings/settings.ts';
import { hasCode, messageOf } from '../system/errors.ts';
import { parseJson } from '../system/files.ts';

const ANSWER_MARGIN_MS = 10_000;
const ProblemSummary = Problem.pick({ code: true }).extend({
  detail: Problem.shape.detail.catch(''),
});

export interface Call<Answer> {
  path: string;
  token: string;
  body: object;
  answer: z.ZodType<Answer>;
  /** How long the server may hold the request. */
  holdMs?: number;
}

export type CallResult<Answer> =
  | { kind: 'answer'; answer: Answer }
  /** The control plane itself said no, with a problem document. */
  | { kind: 'problem'; status: number; code: string; reason: string }
  | { kind: 'unreachable'; reason: string };

export async function connectTo({ url, ca_file }: Settings): Promise<ControlPlane> {
  if (url === undefined) throw new SettingsError('a URL is needed: give --url or TIDEMARK_URL');
  return new ControlPlane(url, ca_file === undefined ? undefined : await readFile(ca_file, 'utf8'));
}

/** Makes single attempts over a kept-alive connection. Retrying is the caller's business. */
export class ControlPlane {
  readonly #url: string;
  readonly #transport: typeof http | typeof https;
  readonly #connections: http.Agent;

  constructor(url: string, privateCa?: string) {
    this.#url = url.replace(/\/+$/, '');
    const secure = new URL(url).protocol === 'https:';
    const ca = privateCa === undefined ? undefined : [...rootCertificates, privateCa];
    this.#transport = secure ? https : http;
    this.#connections = new this.#transport.Agent({ keepAlive: true, ca });
  }

  async post<Answer>(call: Call<Answer>, signal?: AbortSignal): Promise<CallResult<Answer>> {
    let status: number;
    let text: string;
    try {
      const response = await this.#send(call, signal);
      const bytes = await buffer(response);
      const zipped = response.headers['content-encoding'] === 'gzip';
      text = (zipped ? await promisify(gunzip)(bytes) : bytes).toString();
      status = response.statusCode ?? 0;
    } catch (error) {
      return { kind: 'unreachable', reason: `${this.#url}: ${messageOf(error)}` };
    }

    const answer = status >= 200 && status < 300 ? parseJson(call.answer, text) : null;
    if (answer !== null) return { kind: 'answer', answer };
    const problem = parseJson(ProblemSummary, text);
    if (problem === null) {
      return {
        kind: 'unreachable',
        reason: `${this.#url} answered ${status}, but not as Tidemark does`,
      };
    }
    const { code, detail } = problem;
    return { kind: 'problem', status, code, reason: `${status} ${code}: ${detail}` };
  }

  close(): void {
    this.#connections.destroy();
  }

  #send(call: Call<unknown>, signal?: AbortSignal): Promise<http.IncomingMessage> {
    // This is an idle timeout, so that a large answer may take its time over a slow link.
    const timeout = (call.holdMs ?? 0) + ANSWER_MARGIN_MS;
    const headers = {
      authorization: `Bearer ${call.token}`,
      'content-type': 'application/json',
      'accept-encoding': 'gzip',
    };
    const options = { method: 'POST', agent: this.#connections, headers, timeout, signal };
    return new Promise((resolve, reject) => {
      let answered = false;
      const request = this.#transport.request(this.#url + call.path, options, (response) => {
        answered = true;
        resolve(response);
      });
      request.on('timeout', () =>
        request.destroy(new Error(`no answer within ${timeout / 1000} s`)),
      );
      request.on('error', (error) => {
        // The server closed an idle connection just as it was used again.
        const wasStale = !answered && request.reusedSocket && hasCode(error, 'ECONNRESET');
        if (wasStale) resolve(this.#send(call, signal));
        else reject(error);
      });
      request.end(JSON.stringify(call.body));
    });
  }
}
