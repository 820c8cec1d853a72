import { openSync, writeSync } from 'node:fs';
import { type DestinationStream, type Logger, type LoggerOptions, pino } from 'pino';
import { Outage } from './async/outage.ts';

export type { Logger };

export interface LoggedError {
  type?: string;
  message: string;
  code?: unknown;
  stack?: string;
  cause?: LoggedError;
}

export interface LogLine {
  msg: string;
  err?: LoggedError;
  [field: string]: unknown;
}

const STANDARD_OUTPUT = 1;
const FULL_PIPE_WAIT_MS = 10;

/** Clients attach their connection options and commands to errors, passwords included. */
function describeError(error: unknown): LoggedError {
  if (!(error instanceof Error)) return { message: String(error) };
  const cause = error.cause === undefined ? undefined : describeError(error.cause);
  const code = 'code' in error ? error.code : undefined;
  return { type: error.name, message: error.message, code, stack: error.stack, cause };
}

/** Drops the lines that it cannot write. Pino's own throws, and keeps them all in memory. */
class LogOutput implements DestinationStream {
  readonly #file: string | undefined;
  #descriptor: number | null = null;
  #droppedLines = 0;
  #isMidLine = false;

  constructor(file: string | undefined) {
    this.#file = file;
  }

  write(line: string): void {
    try {
      // A line that a full disk cut short must not spoil the next one.
      this.#writeAll(Buffer.from(this.#isMidLine ? `\n${line}` : line));
    } catch (error) {
      const reason = (error as Error).message;
      if (this.#droppedLines === 0)
        console.error(`warning: cannot write the log, so its lines are dropped: ${reason}`);
      this.#droppedLines += 1;
      return;
    }
    if (this.#droppedLines > 0)
      console.error(`The log can be written again. Lines dropped: ${this.#droppedLines}`);
    this.#droppedLines = 0;
  }

  #writeAll(bytes: Buffer): void {
    this.#descriptor ??= this.#file ? openSync(this.#file, 'a', 0o600) : STANDARD_OUTPUT;
    let written = 0;
    while (written < bytes.length) {
      try {
        written += writeSync(this.#descriptor, bytes, written);
        this.#isMidLine = written < bytes.length;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
        // The pipe's reader is only slow, so sleep and try again.
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, FULL_PIPE_WAIT_MS);
      }
    }
  }
}

/**
 * JSON lines, to standard output or appended to a file. `onWarning` also gets each warning and
 * error, whatever the level.
 */
export function createLogger(
  level: string,
  file?: string,
  onWarning?: (line: LogLine) => void,
): Logger {
  const options: LoggerOptions = {
    level,
    serializers: { err: describeError },
    formatters: { level: (label: string) => ({ level: label }) },
    timestamp: pino.stdTimeFunctions.isoTime,
  };
  const output = new LogOutput(file);
  if (!onWarning) return pino(options, output);

  const both = pino.multistream<string>([
    { level, stream: output },
    { level: 'warn', stream: { write: (line: string) => onWarning(JSON.parse(line)) } },
  ]);
  return pino({ ...options, level: ['error', 'silent'].includes(level) ? 'warn' : level }, both);
}

type WarningLogger = Pick<Logger, 'warn'>;

const outagesByLogger = new WeakMap<WarningLogger, Map<string, Outage>>();

/** For what can happen on every request or connection. `message` must be one of a few fixed texts. */
export function warnOnceAMinute(logger: WarningLogger, message: string, error?: unknown): void {
  const outages = outagesByLogger.get(logger) ?? new Map<string, Outage>();
  const outage = outages.get(message) ?? new Outage();
  outagesByLogger.set(logger, outages.set(message, outage));
  if (outage.isNewCause(error)) logger.warn({ err: error }, message);
}
