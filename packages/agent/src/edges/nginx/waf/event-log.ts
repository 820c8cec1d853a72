import {
  isDetectionRule,
  LIMITS,
  UNINSPECTED_RULE,
  WafExclusionInput,
  type WafReport,
} from '@tidemark/contracts';
import { TRANSACTION_ID_PATTERN } from './transaction-id.ts';

/** A request's lines are written together, but may be read on either side of a `take`. */
const SETTLE_MS = 200;
const WINDOW_MS = 10_000;
const REQUESTS_PER_ZONE_AND_WINDOW = 30;
const MATCHES_PER_REQUEST = 50;
const WAITING_REQUESTS = 2000;

// ModSecurity's own lines name the rule and the request after text that a visitor chose, and nginx
// cuts a line at 2,048 bytes. So each match is noted, and logged at the end with the field last.

const SCORE_SO_FAR = [1, 2, 3].map((level) => `%{tx.anomaly_score_pl${level}}`).join('+');
const HIGHEST_SCORE_OF_MATCH = 5;
/** These score again for each way of decoding one field. */
const RULES_THAT_REPEAT = [930110, 934100, 942100, 942130];

/** Actions for every rule that matches. They run once, and see only the last of its fields and one other. */
export const RECORD_MATCH = [
  `setvar:'tx.match_%{RULE.id}=%{RULE.id} %{RULE.msg} <<${SCORE_SO_FAR}<<%{MATCHED_VARS_NAMES}<<%{MATCHED_VAR_NAME}'`,
  'setvar:tx.last_rule=%{RULE.id}',
].join(',');

export function eventLine(parts: Record<'id' | 'status' | 'isText' | 'match', string>): string {
  return `event ${parts.id} status=${parts.status} text=${parts.isText} ${parts.match}`;
}

const EVENT_LINE = new RegExp(
  String.raw`event ${TRANSACTION_ID_PATTERN} status=(\d*) text=(\d?) (\d+) (.*?) ?<<([^"]*)`,
);

function logging(id: number, match: string): string {
  const request = { id: '%{UNIQUE_ID}', status: '%{RESPONSE_STATUS}', isText: '%{tx.is_text}' };
  return `id:${id},phase:5,pass,log,msg:'${eventLine({ ...request, match })}'`;
}

export const LOGGING_RULES = [
  // A rule without a message only steers, as do the Core Rule Set's first files.
  String.raw`SecRule TX:/^match_/ "@rx \A(?!90\d{4} )\d+ [^ ]" "${logging(99070, '%{MATCHED_VAR}')},multiMatch"`,
  // The operator's rules need no message to refuse a request.
  'SecRule RESPONSE_STATUS "@streq 204" "id:99071,phase:5,pass,nolog,skip:1"',
  String.raw`SecRule TX:last_rule "!@rx ^(?:99\d{3}|9\d{5}|2\d{9})$" "${logging(99072, '%{tx.last_rule} <<')}"`,
];

type WafEvent = WafReport['events'][number];
type Match = Pick<WafEvent, 'rule' | 'message' | 'field'>;

interface Request {
  zoneId: string;
  requestId: string;
  method: string;
  path: string;
  blocked: boolean;
  atMs: number;
  /** Its score has reached the threshold, or a rule that needs no score has matched. */
  isRefusable: boolean;
  matches: (Match & { scoreSoFar: number })[];
}

/** A rule that scored several times matched in several fields, and one exclusion must free them all. */
function withoutPartialFields(matches: Request['matches']): Match[] {
  const scores = matches.map(({ scoreSoFar }) => scoreSoFar);
  return matches.map(({ scoreSoFar, ...match }) => {
    const added = scoreSoFar - Math.max(0, ...scores.filter((score) => score < scoreSoFar));
    const isOfSeveral = added > HIGHEST_SCORE_OF_MATCH && !RULES_THAT_REPEAT.includes(match.rule);
    return isOfSeveral ? { ...match, field: null } : match;
  });
}

/** The Core Rule Set's rules that add up a request's score. */
function isTotal(rule: number): boolean {
  return rule >= 949_000 && rule < 981_000;
}

/** What was matched in a name is the name itself, so that is left out like any value. */
function fieldOf(variable: string, hasTextBody: boolean): string | null {
  const [collection = ''] = variable.split(':');
  // In a body of text, what seem to be names of fields are pieces of the body.
  const isValue = /^FILES$|_NAMES$/.test(collection) || (hasTextBody && collection === 'ARGS');
  const field = isValue ? collection : variable;
  return WafExclusionInput.shape.field.safeParse(field).data === field ? field : null;
}

/** The zone whose inspection this line says was cut short, if it does. */
export function zoneCutShortIn(line: string): string | undefined {
  const [, zoneId, , , , , , rule] = EVENT_LINE.exec(line) ?? [];
  return Number(rule) === UNINSPECTED_RULE ? zoneId : undefined;
}

/** Turns the lines that ModSecurity logs into events. It keeps none of the values that they quote. */
export class WafEventLog {
  readonly #waiting = new Map<string, Request>();
  /** By zone, so that a flood on one uses up nothing of another's. */
  readonly #countsInWindow = new Map<string, number>();
  #windowEndMs = 0;

  add(line: string): void {
    const [, zoneId, requestId = '', method = '', path = '', status, isText, id, ...match] =
      EVENT_LINE.exec(line) ?? [];
    if (!zoneId) return;
    const blocked = status !== '204';
    const logged = { zoneId, requestId, method, path: path.replace(/\*$/, '…'), blocked };
    const request = this.#waiting.get(requestId) ?? this.#begin(logged);
    const rule = Number(id);
    if (!request || request.matches.some((earlier) => earlier.rule === rule)) return;

    if (!isDetectionRule(rule) && !request.isRefusable) {
      request.isRefusable = true;
      this.#countsInWindow.set(request.zoneId, (this.#countsInWindow.get(request.zoneId) ?? 0) + 1);
    }
    if (isTotal(rule) || request.matches.length >= MATCHES_PER_REQUEST) return;
    const [message = '', details = ''] = match;
    const [scores = '', other, last = ''] = details.split('<<');
    const scoreSoFar = scores.split('+').reduce((sum, score) => sum + (Number(score) || 0), 0);
    // Their score does not tell how many fields matched.
    const isOfSeveral = RULES_THAT_REPEAT.includes(rule) && other !== last;
    const field = isOfSeveral ? null : fieldOf(last, isText === '1');
    request.matches.push({ rule, message: message.slice(0, 200), field, scoreSoFar });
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
        ...withoutPartialFields(matches).map((match) => ({
          ...common,
          method: method.slice(0, 20),
          ...match,
        })),
      );
    }
    return events;
  }

  #begin(logged: Omit<Request, 'atMs' | 'isRefusable' | 'matches'>): Request | null {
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
    const request = { ...logged, atMs, isRefusable: false, matches: [] };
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
