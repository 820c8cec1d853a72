import type { Explanation } from '@tidemark/contracts';

/** Those that have a message, in order. */
export function explanations(
  messageByReason: Record<string, string | false | null | undefined>,
): Explanation[] {
  return Object.entries(messageByReason).flatMap(([reason, message]) =>
    message ? { reason, message } : [],
  );
}

/** All the messages, under the first one's reason. */
export function joinExplanations(all: Explanation[]): Explanation | undefined {
  const [first] = all;
  return first && { reason: first.reason, message: all.map(({ message }) => message).join('; ') };
}
