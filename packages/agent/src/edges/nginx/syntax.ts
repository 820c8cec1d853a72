/** For the operator's paths. Tenants' text is not quoted; it is refused if it needs quoting. */
export function quoted(path: string): string {
  return `"${path.replace(/["\\]/g, '\\$&')}"`;
}

export function block(opening: string, lines: string[]): string {
  const body = ['', ...lines].join('\n').replaceAll('\n', '\n  ');
  return `${opening} {${body}\n}`;
}
