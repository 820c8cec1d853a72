import { demand } from './compare.ts';

export interface Schema {
  $ref?: string;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

export type Direction = 'input' | 'output';

export function referencedName($ref: string) {
  return $ref.slice($ref.lastIndexOf('/') + 1);
}

function alternativesOf(schema: Schema): Schema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(alternativesOf) ?? [schema];
}

function typesOf({ $ref, type = 'anything' }: Schema): string[] {
  return $ref ? [referencedName($ref)] : [type].flat();
}

/** Tells the members of a discriminated union apart, whatever their order: `(op=set)`. */
function tagOf({ properties = {} }: Schema) {
  const tag = Object.entries(properties).find(([, field]) => field.const !== undefined);
  return tag ? `(${tag[0]}=${tag[1].const})` : '';
}

/** An input may come to accept more types. An output may not come to have more, null included. */
export function* schemaFacts(place: string, schema: Schema, direction: Direction) {
  const alternatives = alternativesOf(schema);
  const types = [...new Set(alternatives.flatMap(typesOf))].sort();
  if (direction === 'output') yield `${place} is ${types.join(' or ')}`;
  else yield* types.map((type) => `${place} accepts ${type}`);
  if (schema.default !== undefined) yield `${place} defaults to ${JSON.stringify(schema.default)}`;

  for (const alternative of alternatives) {
    const values = alternative.enum ?? ('const' in alternative ? [alternative.const] : []);
    yield* values.map((value) => `${place} can be ${JSON.stringify(value)}`);
    const tag = tagOf(alternative);
    // To a client, a new member of a union is a new value of its tag.
    if (tag && direction === 'output') yield `${place} can be ${tag}`;
    if (alternative.items) yield* schemaFacts(`${place}[]`, alternative.items, direction);
    yield* fieldFacts(place + tag, alternative, direction);
  }
}

function* fieldFacts(owner: string, { properties, required = [] }: Schema, direction: Direction) {
  if (!properties) return;
  if (direction === 'input') yield owner;
  for (const name of required) {
    yield direction === 'input' ? demand(owner, name) : `${owner}.${name} is always present`;
  }
  for (const [name, field] of Object.entries(properties)) {
    yield* schemaFacts(`${owner}.${name}`, field, direction);
  }
}
