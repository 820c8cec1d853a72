import { readFile } from 'node:fs/promises';

/**
 * What users can rely on, one fact a line. Most facts are offers, which must stay. A fact of the
 * form `<owner> requires <input>` is a demand: it may go, and only a new owner may bring one.
 * The values of an output are a closed list, because released clients refuse any other.
 */
export type Surface = Set<string>;

export const SNAPSHOT = new URL('../surface.txt', import.meta.url);
const REQUIRES = ' requires ';
const CAN_BE = ' can be ';
const IS = ' is ';

export function demand(owner: string, input: string) {
  return owner + REQUIRES + input;
}

export async function readSnapshot(): Promise<Surface> {
  return new Set((await readFile(SNAPSHOT, 'utf8')).match(/.+/g));
}

/** The places that have a fact of the form `<place><verb><anything>`. */
function placesWith(verb: string, surface: Surface): Set<string> {
  const facts = [...surface].filter((fact) => fact.includes(verb));
  return new Set(facts.map((fact) => fact.split(verb)[0]));
}

/** Values that an enum in an answer or event has gained. A new field may bring any values. */
function newOutputValues(before: Surface, after: Surface): string[] {
  // An output "is" a type, whereas an input "accepts" it.
  const outputs = placesWith(IS, before);
  const enums = placesWith(CAN_BE, before);
  return [...after].filter((fact) => {
    const [place] = fact.split(CAN_BE);
    return !before.has(fact) && enums.has(place) && outputs.has(place);
  });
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
    ...newOutputValues(before, after).map((fact) => `new value: ${fact}`),
  ];
}
