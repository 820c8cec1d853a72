import { resolve } from 'node:path';
import { DurationMs } from '@tidemark/contracts';
import { normaliseZoneName } from '@tidemark/dns';
import * as z from 'zod';
import { messageOf } from '../system/errors.ts';

export const Text = z.string().min(1, 'must not be empty');
export const Path = Text.refine(
  (path) => !path.startsWith('~'),
  'must not begin with ~, which only a shell expands',
).transform((path) => resolve(path));
export const Period = DurationMs.refine(
  (durationMs) => durationMs > 0 && durationMs <= 86_400_000,
  'must be longer than zero and at most a day',
);

export const HostName = z.string().transform((text, context) => {
  try {
    return normaliseZoneName(text);
  } catch (error) {
    context.addIssue({ code: 'custom', message: messageOf(error) });
    return z.NEVER;
  }
});

/** One value stands for a list of one. */
export function listOf<Item>(
  item: z.ZodType<Item, string>,
  fewest = 1,
): z.ZodType<Item[], string | string[]> {
  return z
    .union([z.string(), z.array(z.string())], 'must be text, or a list of texts')
    .transform((value) => [value].flat())
    .pipe(z.array(item).min(fewest, 'must not be empty'));
}
