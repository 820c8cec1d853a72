import { hash } from 'node:crypto';

export interface Prepared {
  name: string;
  text: string;
}

/** One that may take longer than its pool allows. */
interface Slow {
  text: string;
  timeoutMs: number;
}

export type Statement = string | Prepared | Slow;

const byText = new Map<string, Prepared>();

/**
 * For the statements of every change, which cost Postgres more to plan than to run. It may come to
 * use one plan for all values, so that plan must suit a zone of any size.
 */
export function prepared(text: string): Prepared {
  const statement = byText.get(text) ?? {
    name: `tidemark_${hash('sha256', text).slice(0, 16)}`,
    text,
  };
  byText.set(text, statement);
  return statement;
}

/** The rows of a list of text. If Postgres saw its length, it would plan the statement anew each time. */
export function eachOf(parameter: string): string {
  return `unnest((SELECT ${parameter}::text[]))`;
}
