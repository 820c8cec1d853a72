import { type Logger, pino } from 'pino';

export type { Logger };

/** Clients attach their connection options and commands to errors, passwords included. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const cause = error.cause === undefined ? undefined : describeError(error.cause);
  const code = 'code' in error ? error.code : undefined;
  return { type: error.name, message: error.message, code, stack: error.stack, cause };
}

/** JSON lines, to standard output or appended to a file. */
export function createLogger(level: string, file?: string): Logger {
  const options = {
    level,
    serializers: { err: describeError },
    formatters: { level: (label: string) => ({ level: label }) },
    timestamp: pino.stdTimeFunctions.isoTime,
  };
  return pino(options, pino.destination({ dest: file ?? 1, sync: true, mode: 0o600 }));
}
