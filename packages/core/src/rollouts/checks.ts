import { type Check, type CheckResult, MISDIRECTED } from '@tidemark/contracts';

/** `unproven`: the answer is not a good one, but may be the site's usual or meant to be so. */
export type CheckOutcome = 'passed' | 'failed' | 'unproven';

export const NO_ANSWER = 0;
/** What a DNS check reports for an answer with a record. */
export const ANSWERED = 200;

const SEVERITY = { served: 0, refused: 1, broken: 2 };

function severityOf(status: number): number {
  if (status === NO_ANSWER || status === MISDIRECTED || status >= 500) return SEVERITY.broken;
  return status >= 400 ? SEVERITY.refused : SEVERITY.served;
}

export function judgeCheck(check: Check, { status, before }: CheckResult): CheckOutcome {
  const severity = severityOf(status);
  if (!check.compare) {
    const isExpected =
      check.status === null ? severity === SEVERITY.served : status === check.status;
    return isExpected ? 'passed' : 'failed';
  }
  // It may lead anywhere.
  const isNewRedirect =
    status >= 300 && typeof before === 'number' && before >= 200 && before < 300;
  if (severity === SEVERITY.served) return isNewRedirect ? 'unproven' : 'passed';
  // With nothing to compare with, as after the agent's restart, a 4xx may be the site's usual answer.
  if (typeof before !== 'number' || before === MISDIRECTED)
    return severity === SEVERITY.broken ? 'failed' : 'unproven';
  if (severity > severityOf(before)) return 'failed';
  return severity === SEVERITY.broken ? 'unproven' : 'passed';
}

export function nameCheck({ host, path, type }: Check, zoneName: string): string {
  if (type) return `${host}/${type}`;
  if (!path) return 'the verify command';
  return `GET ${host === zoneName ? '' : host}${path}`;
}

function describeStatus(status: number): string {
  return status === NO_ANSWER ? 'no answer' : String(status);
}

/** `GET / gave 502; it gave 200 before` */
export function describeCheck(check: Check, result: CheckResult, zoneName: string): string {
  if (check.type) {
    const outcome =
      result.status === ANSWERED ? 'is answered' : `is not answered (${result.error})`;
    return `${nameCheck(check, zoneName)} ${outcome}`;
  }
  if (!check.path) return result.error ?? 'the verify command passes';
  const cause = result.error ? ` (${result.error})` : '';
  const facts = [`${nameCheck(check, zoneName)} gave ${describeStatus(result.status)}${cause}`];
  if (check.status !== null && check.status !== result.status) {
    facts.push(`${check.status} was expected`);
  }
  if (typeof result.before === 'number') {
    facts.push(`it gave ${describeStatus(result.before)} before`);
  }
  return facts.join('; ');
}
