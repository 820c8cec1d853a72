import { demand } from './compare.ts';
import { type Direction, referencedName, type Schema, schemaFacts } from './schemas.ts';

type Content = Record<string, { schema: Schema; 'x-events'?: Record<string, Schema> }>;

interface Parameter {
  $ref?: string;
  name: string;
  in: string;
  required?: boolean;
  schema: Schema;
}

interface Response {
  $ref?: string;
  headers?: object;
  content?: Content;
}

interface Operation {
  operationId: string;
  parameters?: Parameter[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<string, Response>;
}

export interface OpenApi {
  paths: Record<string, Record<string, Operation>>;
  components: {
    parameters: Record<string, Parameter>;
    responses: Record<string, Response>;
    schemas: Record<string, Schema>;
  };
}

export function apiFacts({ paths, components }: OpenApi): string[] {
  const facts: string[] = [];
  const described = new Set<string>();

  /** A named schema is described once for each direction in which it travels. */
  function addSchema(place: string, schema: Schema, direction: Direction) {
    facts.push(...schemaFacts(place, schema, direction));
    for (const [, $ref] of JSON.stringify(schema).matchAll(/"\$ref":"([^"]+)"/g)) {
      const name = referencedName($ref);
      const named = `${direction} ${name}`;
      if (described.has(named)) continue;
      described.add(named);
      addSchema(named, components.schemas[name], direction);
    }
  }

  function addContent(place: string, content: Content | undefined, direction: Direction) {
    for (const [media, { schema, 'x-events': events = {} }] of Object.entries(content ?? {})) {
      addSchema(`${place} ${media}`, schema, direction);
      for (const [name, event] of Object.entries(events)) {
        addSchema(`${place} event ${name}`, event, direction);
      }
    }
  }

  function addResponse(place: string, { headers = {}, content }: Response) {
    facts.push(place, ...Object.keys(headers).map((name) => `${place} header ${name}`));
    addContent(place, content, 'output');
  }

  function addOperation(address: string, operation: Operation) {
    const route = `route ${operation.operationId}`;
    facts.push(route, `${route} is ${address}`);
    for (const given of operation.parameters ?? []) {
      const parameter = given.$ref ? components.parameters[referencedName(given.$ref)] : given;
      const name = `${parameter.in} ${parameter.name}`;
      addSchema(`${route} ${name}`, parameter.schema, 'input');
      if (parameter.required) facts.push(demand(route, name));
    }
    if (operation.requestBody?.required) facts.push(demand(route, 'a body'));
    addContent(`${route} body`, operation.requestBody?.content, 'input');
    for (const [status, response] of Object.entries(operation.responses)) {
      // The references are to problems, which are the same on every route.
      if (!response.$ref) addResponse(`${route} answer ${status}`, response);
    }
  }

  for (const [path, operations] of Object.entries(paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      addOperation(`${method.toUpperCase()} ${path}`, operation);
    }
  }
  for (const [name, response] of Object.entries(components.responses)) {
    addResponse(`problem ${name}`, response);
  }
  return facts;
}
