import {
  type ConfigQuestions,
  configSubject,
  isProblem,
  type Logger,
  type NatsLink,
  sendFailure,
  sendReply,
  warnOnceAMinute,
} from '@tidemark/runtime';
import type { Msg, NatsConnection, Subscription } from 'nats';

export type Answers = {
  [Question in keyof ConfigQuestions]: (request: ConfigQuestions[Question]) => Promise<string>;
};

const QUEUE_GROUP = 'config';

/** Answers the other services over NATS. One replica gets each question. */
export class Responder {
  readonly #answers: Answers;
  readonly #logger: Logger;
  readonly #underWay = new Set<Promise<void>>();
  #subscriptions: Subscription[] = [];

  constructor(nats: NatsLink, answers: Answers, logger: Logger) {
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
    const questions = Object.keys(this.#answers) as (keyof Answers)[];
    this.#subscriptions = questions.map((question) =>
      connection.subscribe(configSubject(question), {
        queue: QUEUE_GROUP,
        callback: (error, message) => {
          if (error) return;
          const reply = this.#reply(connection, question, message);
          this.#underWay.add(reply);
          void reply.then(() => this.#underWay.delete(reply));
        },
      }),
    );
  }

  async #reply(connection: NatsConnection, question: keyof Answers, message: Msg): Promise<void> {
    try {
      await sendReply(connection, message, await this.#answers[question](message.json<never>()));
    } catch (error) {
      if (connection.isClosed()) return;
      if (isProblem(error, 'unavailable'))
        warnOnceAMinute(this.#logger, 'cannot answer the other services', error);
      else this.#logger.error({ err: error, question }, 'failed');
      sendFailure(message, error);
    }
  }
}
