import { isProblem, type Logger, type NatsLink, warnOnceAMinute } from '@tidemark/runtime';
import type { Msg, NatsConnection, Subscription } from 'nats';
import type { AnswerOf, RequestOf } from './requester.ts';
import {
  type AskedService,
  checkProtocol,
  questionSubject,
  sendFailure,
  sendReply,
} from './requests.ts';

/** An answer that is a buffer is sent as it is, and any other as JSON. */
export type Answers<Questions> = {
  [Name in keyof Questions]: (
    request: RequestOf<Questions[Name]>,
  ) => Promise<AnswerOf<Questions[Name]> | Buffer>;
};

/** Answers the other services over NATS. One replica gets each question. */
export class Responder<Questions> {
  readonly #service: AskedService;
  readonly #answers: Answers<Questions>;
  readonly #logger: Logger;
  readonly #underWay = new Set<Promise<void>>();
  #subscriptions: Subscription[] = [];

  constructor(nats: NatsLink, service: AskedService, answers: Answers<Questions>, logger: Logger) {
    this.#service = service;
    this.#answers = answers;
    this.#logger = logger;
    nats.onConnect((connection) => this.#subscribe(connection));
  }

  /** Leaves new questions to the other replicas and finishes those it has. */
  async drain(): Promise<void> {
    await Promise.allSettled(this.#subscriptions.map((subscription) => subscription.drain()));
    await Promise.all(this.#underWay);
  }

  #subscribe(connection: NatsConnection): void {
    const questions = Object.keys(this.#answers) as (keyof Questions & string)[];
    this.#subscriptions = questions.map((question) =>
      connection.subscribe(questionSubject(this.#service, question), {
        queue: this.#service,
        callback: (error, message) => {
          if (error) return;
          const reply = this.#reply(connection, question, message);
          this.#underWay.add(reply);
          void reply.then(() => this.#underWay.delete(reply));
        },
      }),
    );
  }

  async #reply(connection: NatsConnection, question: keyof Questions, message: Msg): Promise<void> {
    try {
      checkProtocol(message);
      const answer = await this.#answers[question](message.json<never>());
      const bytes = Buffer.isBuffer(answer) ? answer : Buffer.from(JSON.stringify(answer ?? null));
      await sendReply(connection, message, bytes);
    } catch (error) {
      if (connection.isClosed()) return;
      if (isProblem(error, 'unavailable'))
        warnOnceAMinute(this.#logger, 'cannot answer the other services', error);
      else this.#logger.error({ err: error, question }, 'failed');
      sendFailure(message, error);
    }
  }
}
