export { count, listSome } from '@tidemark/contracts';

const LONGEST_EXCERPT = 200;

export function excerpt(text: string): string {
  const characters = [...text];
  if (characters.length <= LONGEST_EXCERPT) return text;
  return `${characters.slice(0, LONGEST_EXCERPT).join('')}…`;
}

/** Untrusted text, shortened and quoted so that it cannot break out of the quotes. */
export function quote(text: string): string {
  return JSON.stringify(excerpt(text));
}
