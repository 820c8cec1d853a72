import { listSome } from '@tidemark/contracts';
import { DnsError } from '../error.ts';

const MOST_PROBLEMS = 20;
const LINES_PER_NOTICE = 5;

export interface ZoneFileProblem {
  line: number;
  message: string;
}

/** A file that cannot be imported, with its first problems in the order of their lines. */
export class ZoneFileError extends DnsError {
  override name = 'ZoneFileError';
  readonly problems: ZoneFileProblem[];

  constructor(problems: ZoneFileProblem[]) {
    super(problems.map(({ line, message }) => `line ${line}: ${message}`).join('\n'));
    this.problems = problems;
  }
}

function listLines(lines: number[]): string {
  return `${lines.length === 1 ? 'Line' : 'Lines'} ${listSome(lines.map(String), LINES_PER_NOTICE)}`;
}

/** Collects what is wrong with a file, and what its owner should know about how it was read. */
export class Report {
  readonly #problems: ZoneFileProblem[] = [];
  readonly #noticeLines = new Map<string, Set<number>>();

  get full(): boolean {
    return this.#problems.length >= MOST_PROBLEMS;
  }

  problem(line: number, message: string): void {
    this.#problems.push({ line, message });
  }

  /** Runs `step`, and keeps any bad input that it meets as a problem of that line. */
  attempt(line: number, step: () => void): void {
    try {
      step();
    } catch (error) {
      if (!(error instanceof DnsError)) throw error;
      this.problem(line, error.message);
    }
  }

  /** Equal messages become one notice, so a file of any size gives a short list. */
  notice(line: number, message: string): void {
    this.#noticeLines.set(message, (this.#noticeLines.get(message) ?? new Set<number>()).add(line));
  }

  notices(): string[] {
    return [...this.#noticeLines].map(
      ([message, lines]) => `${listLines([...lines])}: ${message}.`,
    );
  }

  throwIfRefused(): void {
    if (this.#problems.length === 0) return;
    const problems = this.#problems.toSorted((left, right) => left.line - right.line);
    throw new ZoneFileError(problems.slice(0, MOST_PROBLEMS));
  }
}
