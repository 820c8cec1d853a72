export type SubscriptionErrorCode =
  /** These end the subscription, since trying again cannot help. */
  | 'bad_argument'
  | 'refused'
  /** These go to `onError`, and the subscription carries on. */
  | 'unavailable'
  | 'handler_failed'
  | 'unreadable_event';

export class SubscriptionError extends Error {
  override readonly name = 'SubscriptionError';
  readonly code: SubscriptionErrorCode;

  constructor(code: SubscriptionErrorCode, message: string, cause?: unknown) {
    super(cause === undefined ? message : `${message}: ${messageOf(cause)}`, { cause });
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
