import { TidemarkError } from '@tidemark/client';
import { describeFieldError, type FieldError, printable } from '@tidemark/contracts';
import { CommandError, EXIT, type ExitCode } from '../exit.ts';

export interface Failure {
  code: string;
  detail: string;
  exit_code: ExitCode;
  status?: number;
  errors?: FieldError[];
}

const EXIT_BY_CODE: Record<string, ExitCode> = {
  bad_argument: EXIT.usage,
  invalid_request: EXIT.usage,
  unknown_pool: EXIT.usage,
  version_mismatch: EXIT.conflict,
};

const UNREACHABLE_HINT = 'Check TIDEMARK_URL, or that `tidemark up` is running.';

const CODE_BY_EXIT: Partial<Record<ExitCode, string>> = {
  [EXIT.usage]: 'usage',
  [EXIT.conflict]: 'conflict',
  [EXIT.timeout]: 'timeout',
};

export function usageError(message: string): CommandError {
  return new CommandError(message, EXIT.usage);
}

export function describeFailure(error: unknown): Failure {
  if (error instanceof TidemarkError) {
    return {
      code: error.code,
      detail: explain(error),
      exit_code: EXIT_BY_CODE[error.code] ?? EXIT.error,
      status: error.status ?? undefined,
      errors: error.errors,
    };
  }
  const exitCode = error instanceof CommandError ? error.exitCode : EXIT.error;
  const detail = error instanceof Error ? error.message : String(error);
  return { code: CODE_BY_EXIT[exitCode] ?? 'error', detail, exit_code: exitCode };
}

/** A line for each field at fault, under the detail unless that only repeats them. */
function explain(error: TidemarkError): string {
  const lines = error.errors.map(describeFieldError);
  if (!lines[0] || !error.detail.startsWith(lines[0])) lines.unshift(error.detail);
  if (error.code === 'version_mismatch')
    return printable(
      error.detail.replace(/^If-Match is "v?(\d+)[^"]*"/, 'Version $1 was expected'),
    );
  if (error.code === 'unreachable') lines.push(UNREACHABLE_HINT);
  return lines.map(printable).join('\n  ');
}
