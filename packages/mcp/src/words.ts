import { quote, type ZoneVersion } from '@tidemark/contracts';

/** Follows a list that names only the first `shown` of `total`. */
export function moreLine(shown: number, total: number): string[] {
  return total > shown ? [`- and ${total - shown} more`] : [];
}

/** The sentence that leads to a listing's next page, if it has one. */
export function nextPage({ next_cursor }: { next_cursor: string | null }): string[] {
  return next_cursor ? [`For more, pass cursor "${next_cursor}".`] : [];
}

export function describeAuthor({ author, reason }: Pick<ZoneVersion, 'author' | 'reason'>): string {
  return `by ${quote(author)}, ${reason === null ? 'no reason given' : `reason ${quote(reason)}`}`;
}
