import * as contracts from '@tidemark/contracts';
import * as z from 'zod';

export type JsonSchema = z.core.JSONSchema.BaseSchema;

const COMPONENTS = '#/components/schemas/';

/** zod bounds every integer by what JavaScript can hold, which says nothing about the API. */
function dropSafeIntegerBounds({ jsonSchema }: { jsonSchema: JsonSchema }): void {
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
}

function withoutHeading({ $schema: _dialect, $id: _id, ...schema }: JsonSchema): JsonSchema {
  return schema;
}

function deservesName(value: unknown): value is z.ZodType {
  return value instanceof z.ZodObject || value instanceof z.ZodEnum || value instanceof z.ZodUnion;
}

/** The contracts' schemas as components, under the names that the contracts export them by. */
export class Schemas {
  readonly #names = z.registry<{ id: string }>();
  readonly #used = new Set<string>();

  constructor() {
    for (const [name, value] of Object.entries(contracts)) {
      if (deservesName(value)) this.#names.add(value, { id: name });
    }
  }

  refer(schema: z.ZodType): JsonSchema {
    const name = this.#names.get(schema)?.id ?? this.#namePage(schema);
    this.#used.add(name);
    return { $ref: COMPONENTS + name };
  }

  /** Those that have been referred to, and those that they refer to. */
  components(): Record<string, JsonSchema> {
    // As input, answers stay open to the fields that a later release adds, and bodies stay strict.
    const { schemas } = z.toJSONSchema(this.#names, {
      io: 'input',
      uri: (name) => COMPONENTS + name,
      override: dropSafeIntegerBounds,
    });
    for (const name of this.#used) {
      const references = JSON.stringify(schemas[name]).matchAll(/"\$ref":"[^"]*\/(\w+)"/g);
      for (const [, other = ''] of references) this.#used.add(other);
    }
    const used = Object.entries(schemas).filter(([name]) => this.#used.has(name));
    return Object.fromEntries(used.map(([name, schema]) => [name, withoutHeading(schema)]));
  }

  #namePage(schema: z.ZodType): string {
    const items = schema instanceof z.ZodObject ? schema.shape.items : undefined;
    const item = items instanceof z.ZodArray ? this.#names.get(items.element) : undefined;
    if (!item) throw new Error('A body or an answer must be exported by the contracts, or a page.');
    const name = `${item.id}Page`;
    if (!this.#used.has(name)) this.#names.add(schema, { id: name });
    return name;
  }
}

/** A query parameter arrives as text, and is described as what that text is read into. */
export function parameterSchema(field: z.ZodType): JsonSchema {
  const options = { unrepresentable: 'any', override: dropSafeIntegerBounds } as const;
  const meaning = withoutHeading(z.toJSONSchema(field, { ...options, io: 'output' }));
  if (field instanceof z.ZodOptional && field.unwrap() === contracts.DurationMs) {
    return { type: 'string', ...meaning };
  }
  const inner = field instanceof z.ZodDefault ? field.unwrap() : field;
  if (inner === contracts.DurationMs) return { type: 'number', minimum: 0, ...meaning };
  return meaning.type === 'integer' ? { minimum: 0, ...meaning } : meaning;
}
