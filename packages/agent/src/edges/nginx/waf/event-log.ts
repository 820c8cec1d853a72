import { isDetectionRule, LIMITS, WafExclusionInput, type WafReport } from '@tidemark/contracts';
import { TEXT_BODY_RULE } from './rules.ts';
import { type LoggedRequest, requestInLog } from './transaction-id.ts';

/** A request's lines are written together, but may be read on either side of a `take`. */
const SETTLE_MS = 200;
const WINDOW_MS = 10_000;
const REQUESTS_PER_ZONE_AND_WINDOW = 30;
const MATCHES_PER_REQUEST = 20;
const WAITING_REQUESTS = 2000;

const RULE = /\[id "(\d{1,10})"\] \[rev "[^"]*"\] \[msg "(.*?)"\] \[data "/;
const FIELD_IN_MATCH = /against variable `(.*?)' \(Value: /;
const FIELD_IN_DATA = /\[data "Matched Data: .*? found within ([A-Z_]+(?::\S+(?=: ))?)/;

type WafEvent = WafReport['events'][number];

interface Request extends LoggedRequest {
  atMs: number;
  blocked: boolean;
  hasTextBody?: true;
  /** Its score has reached the threshold, or a rule that needs no score has matched. */
  isRefusable: boolean;
  matches: Pick<WafEvent, 'rule' | 'message' | 'field'>[];
}

/** The Core Rule Set's rules that add up a request's score. */
function isTotal(rule: number): boolean {
  return rule >= 949_000 && rule < 981_000;
}

/** What was matched in a name is the name itself, so that is left out like any value. */
function fieldIn(line: string, { hasTextBody }: Request): string | null {
  for (const pattern of [FIELD_IN_MATCH, FIELD_IN_DATA]) {
    const [, variable = ''] = pattern.exec(line) ?? [];
    const [collection = ''] = variable.split(':');
    const isValue = /^FILES$|_NAMES$/.test(collection) || (hasTextBody && collection === 'ARGS');
    const field = isValue ? collection : variable;
    if (WafExclusionInput.shape.field.safeParse(field).data === field) return field;
  }
  return null;
}

/** Turns the lines that ModSecurity logs into events. It keeps none of the values that they quote. */
export class WafEventLog {
  readonly #waiting = new Map<string, Request>();
  /** By zone, so that a flood on one uses up nothing of another's. */
  readonly #countsInWindow = new Map<string, number>();
  #windowEndMs = 0;

  add(line: string): void {
    const logged = requestInLog(line);
    if (!logged) return;
    const request = this.#waiting.get(logged.requestId) ?? this.#begin(logged);
    const [, id, message = ''] = (request && RULE.exec(line)) ?? [];
    if (!request || !id) return;

    const rule = Number(id);
    if (rule === TEXT_BODY_RULE) {
      request.hasTextBody = true;
      return;
    }
    request.blocked ||= line.includes('ModSecurity: Access denied');
    if (!isDetectionRule(rule) && !request.isRefusable) {
      request.isRefusable = true;
      this.#countsInWindow.set(request.zoneId, (this.#countsInWindow.get(request.zoneId) ?? 0) + 1);
    }
    if (isTotal(rule) || request.matches.length >= MATCHES_PER_REQUEST) return;
    request.matches.push({ rule, message: message.slice(0, 200), field: fieldIn(line, request) });
  }

  /** What does not fit a report waits for the next. Each zone's first request goes first. */
  take(): WafEvent[] {
    const events: WafEvent[] = [];
    for (const request of this.#settledInTurns()) {
      const { zoneId, requestId, method, path, blocked, matches } = request;
      if (events.length + matches.length > LIMITS.wafEventsPerReport) break;
      this.#waiting.delete(requestId);
      if (!request.isRefusable) continue;
      const common = { zone_id: zoneId, request_id: requestId, blocked, path };
      events.push(
        ...matches.map((match) => ({ ...common, method: method.slice(0, 20), ...match })),
      );
    }
    return events;
  }

  #begin(logged: LoggedRequest): Request | null {
    const atMs = performance.now();
    if (atMs > this.#windowEndMs) {
      this.#countsInWindow.clear();
      this.#windowEndMs = atMs + WINDOW_MS;
    }
    // Requests that stayed below the threshold make no events, and must not fill the queue.
    for (const [id, earlier] of this.#waiting) {
      if (this.#waiting.size < WAITING_REQUESTS) break;
      if (!earlier.isRefusable) this.#waiting.delete(id);
    }
    const count = this.#countsInWindow.get(logged.zoneId) ?? 0;
    if (count >= REQUESTS_PER_ZONE_AND_WINDOW || this.#waiting.size >= WAITING_REQUESTS)
      return null;
    const request = { ...logged, atMs, blocked: false, isRefusable: false, matches: [] };
    this.#waiting.set(logged.requestId, request);
    return request;
  }

  #settledInTurns(): Request[] {
    const counts = new Map<string, number>();
    const settled = [...this.#waiting.values()]
      .filter(({ atMs }) => atMs < performance.now() - SETTLE_MS)
      .map((request) => {
        const turn = counts.get(request.zoneId) ?? 0;
        counts.set(request.zoneId, turn + 1);
        return { request, turn };
      });
    return settled.sort((a, b) => a.turn - b.turn).map(({ request }) => request);
  }
}
