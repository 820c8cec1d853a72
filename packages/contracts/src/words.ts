export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** `a, b and 3 more`. `names` may be only the first of `total`. */
export function listSome(names: readonly string[], most = 10, total = names.length): string {
  const shown = names.slice(0, most);
  return shown.join(', ') + (total > shown.length ? ` and ${total - shown.length} more` : '');
}
