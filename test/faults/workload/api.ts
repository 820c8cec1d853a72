import type { NodeRole, Propagation } from '@tidemark/contracts';
import type { RunContext } from '../cluster/cluster.ts';
import type { AcknowledgedChange, Answer, History } from '../history.ts';
import { exchange } from '../http.ts';

export const ORG = 'acme';
export const ZONES_PATH = `/v1/orgs/${ORG}/zones`;

const ANSWER_LIMIT_MS = 6000;

export interface Call {
  method: string;
  path: string;
  body?: object;
  headers?: Record<string, string>;
  /** How long the server may hold it. */
  holdMs?: number;
}

export type Outcome<Body> =
  | { kind: 'answered'; body: Body }
  | { kind: 'refused'; status: number }
  /** It may or may not have taken effect, and still could. */
  | { kind: 'unknown' };

/** Single attempts through the ingress. The project's client would hide failures by retrying. */
export class Api {
  readonly url: string;
  readonly headers: Record<string, string>;
  readonly #context: RunContext;

  constructor(context: RunContext, url: string, token: string) {
    this.url = url;
    this.headers = { authorization: `Bearer ${token}` };
    this.#context = context;
  }

  async attempt<Body>(
    request: History['failures'][number]['request'],
    { method, path, body, holdMs = 0, ...call }: Call,
  ): Promise<Outcome<Body>> {
    const { history, signal } = this.#context;
    const type = body && { 'content-type': 'application/json' };
    const headers = { ...this.headers, ...type, ...call.headers };
    const sending = { method, headers, body: JSON.stringify(body) };
    const reply = await exchange(this.url + path, sending, holdMs + ANSWER_LIMIT_MS, signal);

    if (!reply) return { kind: 'unknown' };
    const { status, text } = reply;
    if (status < 300) return { kind: 'answered', body: JSON.parse(text) };
    history.failures.push({ atMs: Date.now(), request, status });
    return status < 500 ? { kind: 'refused', status } : { kind: 'unknown' };
  }

  readPropagation(zoneId: string): Promise<Propagation | null> {
    return this.#ask({ via: 'read', zoneId }, {});
  }

  readRole(zoneId: string, role: NodeRole): Promise<Propagation | null> {
    return this.#ask({ via: 'read', zoneId, role }, { role });
  }

  /** Waits for whatever change has that number. */
  awaitVersion(zoneId: string, version: number, holdMs: number): Promise<Propagation | null> {
    return this.#ask({ via: 'wait', zoneId }, { version: String(version) }, holdMs);
  }

  awaitChange(awaited: AcknowledgedChange, holdMs: number): Promise<Propagation | null> {
    const { zoneId, version, changeId } = awaited;
    const query: Record<string, string> = { version: String(version), until: 'outcome' };
    if (changeId) query.change_id = changeId;
    return this.#ask({ via: 'wait', zoneId, awaited }, query, holdMs);
  }

  /** Null unless every zone was answered. */
  async readAll(zones: { id: string }[]): Promise<Propagation[] | null> {
    const answers = await Promise.all(zones.map(({ id }) => this.readPropagation(id)));
    return answers.every((answer) => answer !== null) ? answers : null;
  }

  /** Every answer goes into the history, whoever asked. */
  async #ask(
    question: Pick<Answer, 'via' | 'zoneId' | 'awaited' | 'role'>,
    query: Record<string, string>,
    holdMs?: number,
  ): Promise<Propagation | null> {
    const search = new URLSearchParams(query);
    if (holdMs) search.set('wait', `${holdMs}ms`);
    const path = `${ZONES_PATH}/${question.zoneId}/propagation?${search}`;
    const fromMs = Date.now();
    const outcome = await this.attempt<Propagation>('read', { method: 'GET', path, holdMs });
    const body = outcome.kind === 'answered' ? outcome.body : null;
    if (body || (outcome.kind === 'refused' && outcome.status === 404)) {
      this.#context.history.answers.push({ ...question, body, fromMs, untilMs: Date.now() });
    }
    return body;
  }
}
