const LONGEST_EXCERPT = 200;

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function excerpt(text: string): string {
  const characters = [...text];
  if (characters.length <= LONGEST_EXCERPT) return text;
  return `${characters.slice(0, LONGEST_EXCERPT).join('')}…`;
}

/** Someone else's words, short and in quotes that they cannot close. */
export function quote(text: string): string {
  return JSON.stringify(excerpt(text));
}
