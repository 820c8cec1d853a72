import { TidemarkError } from '@tidemark/client';

/** For `.catch`: turns a refusal with this HTTP status into null. */
export function ignoreStatus(status: number): (error: unknown) => null {
  return (error) => {
    if (error instanceof TidemarkError && error.status === status) return null;
    throw error;
  };
}
