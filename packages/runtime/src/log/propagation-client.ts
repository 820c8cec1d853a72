import type { CertificateNode, SickNode, WaitOutcome, ZoneProgress } from '@tidemark/contracts';
import { ProblemError, unavailable } from '../http/problem.ts';
import type { NatsLink } from '../stores/nats.ts';
import type {
  AlertsAnswer,
  AlertsRequest,
  ZonesBehindAnswer,
  ZonesBehindRequest,
} from './alert-questions.ts';
import { sendRequest, type Timeouts } from './requests.ts';
import { questionSubject } from './subjects.ts';

const TIMEOUTS: Timeouts = { askAgainMs: 1000, giveUpMs: 4000 };

/** What config can ask propagation, and with what. */
export interface PropagationQuestions {
  /** About the DNS nodes. */
  verdict: { zoneId: string; changeId: string; ignoreOffline: boolean };
  /** Which nodes serve the certificate that this version brought. */
  'certificate-nodes': { zoneId: string; version: number };
  capabilities: { nodeId: string };
  'zones-behind': ZonesBehindRequest;
  'zone-progress': { zoneIds: string[] };
  /** With `pools`, it tells only what an organisation may know. */
  'sick-nodes': { pools?: string[]; limit: number };
  alerts: AlertsRequest;
}

export interface Verdict {
  outcome: WaitOutcome;
  /** Some node has confirmed the change. */
  isServedAnywhere: boolean;
  /** The verdict's, and the nodes that it waits for. */
  message: string;
}

interface PropagationAnswers {
  verdict: Verdict;
  'certificate-nodes': CertificateNode[];
  capabilities: string[];
  'zones-behind': ZonesBehindAnswer;
  'zone-progress': (ZoneProgress | null)[];
  'sick-nodes': SickNode[];
  alerts: AlertsAnswer;
}

/** Config's only way to the nodes' reports. Every failure is a 503. */
export class PropagationClient {
  readonly #nats: NatsLink;

  constructor(nats: NatsLink) {
    this.#nats = nats;
  }

  async ask<Question extends keyof PropagationQuestions>(
    question: Question,
    request: PropagationQuestions[Question],
  ): Promise<PropagationAnswers[Question]> {
    const subject = questionSubject('propagation', question);
    try {
      const { connection } = this.#nats;
      return JSON.parse(
        String(await sendRequest(connection, subject, JSON.stringify(request), TIMEOUTS)),
      );
    } catch (error) {
      if (error instanceof ProblemError) throw error;
      throw unavailable('The propagation service did not answer.', error);
    }
  }
}
