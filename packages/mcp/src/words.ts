const LONGEST_EXCERPT = 200;

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function excerpt(text: string): string {
  const characters = [...text];
  if (characters.length <= LONGEST_EXCERPT) return text;
  return `${characters.slice(0, LONGEST_EXCERPT).join('')}…`;
}

/** Untrusted text, shortened and quoted so that it cannot break out of the quotes. */
export function quote(text: string): string {
  return JSON.stringify(excerpt(text));
}

/** `names` may be only the first of `total`. */
export function listNames(names: string[], total: number): string {
  const more = total - names.length;
  return names.join(', ') + (more > 0 ? ` and ${more} more` : '');
}
