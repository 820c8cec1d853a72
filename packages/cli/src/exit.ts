export const EXIT = {
  done: 0,
  error: 1,
  usage: 2,
  conflict: 3,
  timeout: 4,
  aborted: 5,
  wrongAnswer: 6,
} as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** Ends the command with a message on standard error and a chosen exit code. */
export class CommandError extends Error {
  readonly exitCode: ExitCode;

  constructor(message: string, exitCode: ExitCode = EXIT.error) {
    super(message);
    this.exitCode = exitCode;
  }
}
