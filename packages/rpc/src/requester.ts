import { type NatsLink, ProblemError, unavailable } from '@tidemark/runtime';
import { type AskedService, questionSubject, sendRequest, type Timeouts } from './requests.ts';

/** A service's questions are written as the methods of an interface. */
export type RequestOf<Question> = Question extends (request: infer Request) => unknown
  ? Request
  : never;
export type AnswerOf<Question> = Question extends (request: never) => infer Answer ? Answer : never;

const USUAL_TIMEOUTS: Timeouts = { askAgainMs: 1000, giveUpMs: 4000 };

/** Asks another service over NATS. Every failure is a 503. */
export class Requester<Questions> {
  readonly #nats: NatsLink;
  readonly #service: AskedService;
  readonly #timeouts: Record<string, Timeouts>;

  constructor(nats: NatsLink, service: AskedService, timeouts: Record<string, Timeouts> = {}) {
    this.#nats = nats;
    this.#service = service;
    this.#timeouts = timeouts;
  }

  async ask<Name extends keyof Questions & string>(
    name: Name,
    request: RequestOf<Questions[Name]>,
  ): Promise<AnswerOf<Questions[Name]>> {
    return JSON.parse(String(await this.askForBytes(name, request)));
  }

  async askForBytes<Name extends keyof Questions & string>(
    name: Name,
    request: RequestOf<Questions[Name]>,
  ): Promise<Buffer> {
    const subject = questionSubject(this.#service, name);
    const timeouts = this.#timeouts[name] ?? USUAL_TIMEOUTS;
    try {
      return await sendRequest(this.#nats.connection, subject, JSON.stringify(request), timeouts);
    } catch (error) {
      if (error instanceof ProblemError) throw error;
      throw unavailable(`The ${this.#service} service did not answer.`, error);
    }
  }
}
