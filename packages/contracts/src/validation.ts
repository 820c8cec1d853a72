import type * as z from 'zod';
// Through `z.core`, the bundle would take all of zod's languages along.
import { toDotPath } from 'zod/v4/core';
import type { FieldError } from './problem.ts';
import { excerpt } from './words.ts';
import { DEFAULT_SETTINGS } from './zone-settings.ts';

const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object with named fields',
};

/** What one item of each list is called. */
const ITEMS: Record<string, string> = {
  changes: 'change',
  checks: 'check',
  content: 'value',
  hosts: 'host',
  pools: 'pool',
  records: 'record',
  waf_exclusions: 'exclusion',
  waves: 'wave',
};

const alternatives = new Intl.ListFormat('en-GB', { type: 'disjunction' });

function describeChoice(values: readonly unknown[]): string {
  return `must be ${alternatives.format(values.map((value) => JSON.stringify(value)))}`;
}

function describeBound(origin: string, relation: string, bound: number): string {
  if (origin === 'string') return `must have ${relation} ${bound} characters`;
  if (origin === 'array') return `must have ${relation} ${bound} items`;
  return `must be ${relation} ${bound}`;
}

/** Words an issue whose schema has no message of its own. It quotes no value: one may be a secret. */
export function plainMessage(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return 'is required';
  if (issue.input === null) return 'has no value; give one, or leave it out';
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPES[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return describeChoice(issue.values);
    case 'invalid_union':
      return Array.isArray(issue.options) ? describeChoice(issue.options) : 'is of the wrong type';
    case 'too_small':
      if (issue.minimum === 1 && ['string', 'array'].includes(issue.origin))
        return 'must not be empty';
      return describeBound(
        issue.origin,
        issue.inclusive ? 'at least' : 'more than',
        Number(issue.minimum),
      );
    case 'too_big':
      return describeBound(
        issue.origin,
        issue.inclusive ? 'at most' : 'less than',
        Number(issue.maximum),
      );
    default:
      return 'is not in the right form';
  }
}

/** Names each failing field the way it is written in JSON: `records[2].ttl`. */
export function fieldErrors(error: z.ZodError, wholeName: string): FieldError[] {
  return error.issues.flatMap((issue) => {
    if (issue.code === 'unrecognized_keys') {
      return issue.keys.map((key) => ({
        field: toDotPath([...issue.path, key]),
        message: 'is not a known field',
      }));
    }
    return [{ field: toDotPath(issue.path) || wholeName, message: issue.message }];
  });
}

function childOf(parent: unknown, key: string): unknown {
  return typeof parent === 'object' && parent !== null ? Reflect.get(parent, key) : undefined;
}

/** `changes[1].content[0]` becomes `www/A, value 1`, and `settings.tls` just `tls`. */
function labelOf(field: string, input: unknown): string {
  const isSetting = Object.keys(DEFAULT_SETTINGS).some((name) => field === `settings.${name}`);
  if (!isSetting && !/\[\d+\]/.test(field)) return field;
  const parts: string[] = [];
  let value = input;
  for (const [, key = '', place] of field.matchAll(/([^.[\]]+)(?:\[(\d+)\])?/g)) {
    value = childOf(value, key);
    if (place === undefined) {
      if (key !== 'settings') parts.push(key);
      continue;
    }
    value = childOf(value, place);
    const [name, type] = [childOf(value, 'name'), childOf(value, 'type')];
    const isRecord = typeof name === 'string' && typeof type === 'string';
    const item = `${ITEMS[key] ?? `${key}, item`} ${Number(place) + 1}`;
    parts.push(isRecord ? excerpt(`${name}/${type}`) : item);
  }
  return parts.join(', ');
}

/** Adds a label to each error whose field is a path into `input`. */
export function withLabels(errors: FieldError[], input: unknown): FieldError[] {
  return errors.map((error) => {
    const label = labelOf(error.field, input);
    return label === error.field ? error : { ...error, label };
  });
}

export function describeFieldError({ field, label = field, message }: FieldError): string {
  return `${label}: ${message}`;
}

/** For callers that do not depend on zod. */
export type Schema<Value> = z.ZodType<Value>;

/** Parses what a person or their program gave, with any errors in plain words. */
export function checkInput<Value>(
  schema: Schema<Value>,
  input: unknown,
  wholeName: string,
): { value: Value; errors?: undefined } | { errors: FieldError[] } {
  const parsed = schema.safeParse(input, { error: plainMessage });
  if (parsed.success) return { value: parsed.data };
  return { errors: withLabels(fieldErrors(parsed.error, wholeName), input) };
}
