import { LIMITS, type Route } from '@tidemark/contracts';
import * as z from 'zod';
import { type JsonSchema, parameterSchema } from './schemas.ts';

export interface Parameter {
  name: string;
  in: 'path' | 'query' | 'header';
  description?: string;
  required?: boolean;
  explode?: boolean;
  schema: JsonSchema;
}

const TEXT: JsonSchema = { type: 'string' };

const IN_PATH: Record<string, Pick<Parameter, 'description' | 'schema'>> = {
  org: { description: "The organisation's id or name", schema: TEXT },
  zone: { description: "The zone's id or name; a deleted zone has only its id", schema: TEXT },
  node: { description: "The node's id or name", schema: TEXT },
  rollout: { description: "The rollout's id", schema: TEXT },
  webhook: { description: "The webhook's id", schema: TEXT },
  token: { description: "The token's id, not its secret", schema: TEXT },
  name: { description: 'Relative to the zone; `@` is the apex', schema: TEXT },
  type: { description: 'A record type, such as `A` or `TXT`', schema: TEXT },
  path: { description: "The file's path in the bundle, with its slashes", schema: TEXT },
  version: { description: 'A version of the zone', schema: { type: 'integer', minimum: 1 } },
};

export const CONDITIONAL_HEADERS: Record<string, Parameter> = {
  IfMatch: {
    name: 'If-Match',
    in: 'header',
    description: 'The version or change id that the zone must still have, in quotes: `"44"`',
    schema: TEXT,
  },
  IdempotencyKey: {
    name: 'Idempotency-Key',
    in: 'header',
    description: 'For 24 hours, a repeat of the request gets the first answer and changes nothing',
    schema: { ...TEXT, minLength: 1, maxLength: LIMITS.idempotencyKeyLength },
  },
};

export function parametersOf(route: Route): (Parameter | { $ref: string })[] {
  const inPath = [...route.path.matchAll(/:(\w+)/g)].map(([, name = '']) => pathParameter(name));
  const fields = route.query instanceof z.ZodObject ? Object.entries(route.query.shape) : [];
  const headers = route.changesZone ? Object.keys(CONDITIONAL_HEADERS) : [];
  return [
    ...inPath,
    ...fields.map(([name, field]) => queryParameter(name, field)),
    ...headers.map((name) => ({ $ref: `#/components/parameters/${name}` })),
  ];
}

function pathParameter(name: string): Parameter {
  const known = IN_PATH[name];
  if (!known) throw new Error(`The path parameter :${name} is not described.`);
  return { name, in: 'path', required: true, ...known };
}

function queryParameter(name: string, field: z.ZodType): Parameter {
  const { description, ...schema } = parameterSchema(field);
  const required = !field.safeParse(undefined).success;
  const commaSeparated = schema.type === 'array' && { explode: false };
  return { name, in: 'query', description, required, ...commaSeparated, schema };
}
