import type { Check, CheckResult } from '@tidemark/contracts';

/** `unproven`: the answer is a bad one, but the site may have given it before too. */
export type CheckOutcome = 'passed' | 'failed' | 'unproven';

export const NO_ANSWER = 0;

const SEVERITY = { served: 0, refused: 1, broken: 2 };

function severityOf(status: number): number {
  if (status === NO_ANSWER || status >= 500) return SEVERITY.broken;
  return status >= 400 ? SEVERITY.refused : SEVERITY.served;
}

export function judgeCheck(check: Check, { status, before }: CheckResult): CheckOutcome {
  const severity = severityOf(status);
  if (!check.compare) {
    const isExpected =
      check.status === null ? severity === SEVERITY.served : status === check.status;
    return isExpected ? 'passed' : 'failed';
  }
  if (severity === SEVERITY.served) return 'passed';
  // With nothing to compare with, as after the agent's restart, a 4xx may be the site's usual answer.
  if (typeof before !== 'number') return severity === SEVERITY.broken ? 'failed' : 'unproven';
  if (severity > severityOf(before)) return 'failed';
  return severity === SEVERITY.broken ? 'unproven' : 'passed';
}

export function nameCheck({ host, path }: Check, zoneName: string): string {
  return `GET ${host === zoneName ? '' : host}${path}`;
}

function describeStatus(status: number): string {
  return status === NO_ANSWER ? 'no answer' : String(status);
}

/** `GET / gave 502; it gave 200 before` */
export function describeCheck(check: Check, result: CheckResult, zoneName: string): string {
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
