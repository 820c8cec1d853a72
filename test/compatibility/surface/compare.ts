import { readFile } from 'node:fs/promises';

/**
 * What users can rely on, one fact a line. Most facts are offers, which must stay. A fact of the
 * form `<owner> requires <input>` is a demand: it may go, and only a new owner may bring one.
 */
export type Surface = Set<string>;

export const SNAPSHOT = new URL('../surface.txt', import.meta.url);
const REQUIRES = ' requires ';

export function demand(owner: string, input: string) {
  return owner + REQUIRES + input;
}

export async function readSnapshot(): Promise<Surface> {
  return new Set((await readFile(SNAPSHOT, 'utf8')).match(/.+/g));
}

/** The ways in which a user of `before` could fail on `after`. */
export function breakages(before: Surface, after: Surface): string[] {
  const removed = [...before].filter((fact) => !after.has(fact) && !fact.includes(REQUIRES));
  const demanded = [...after].filter(
    (fact) => !before.has(fact) && before.has(fact.split(REQUIRES)[0]),
  );
  return [
    ...removed.map((fact) => `removed: ${fact}`),
    ...demanded.map((fact) => `newly required: ${fact}`),
  ];
}
