import { type Access, type Route, routes } from '@tidemark/contracts';
import manifest from '../../../../package.json' with { type: 'json' };
import { CONDITIONAL_HEADERS, parametersOf } from './parameters.ts';
import { problemResponses, rawContent, responsesOf } from './responses.ts';
import { Schemas } from './schemas.ts';

const WHO_MAY_CALL: Record<Access, string> = {
  operator: 'Takes an operator token.',
  fleet: 'Takes an operator token, or a fleet-wide read token.',
  anyone: 'Takes no token.',
  write: "Takes the organisation's write token, or an operator token.",
  read: "Takes the organisation's read or write token, or a fleet-wide one.",
  node: "Takes a node's own token.",
  join: 'Takes a join token.',
};

/** An operation goes under the first tag whose pattern its path matches. */
const TAGS = [
  {
    name: 'propagation',
    description: 'Who serves what',
    pattern: /\/(propagation|fleet|attention)/,
  },
  { name: 'rollouts', description: 'Changes that go out in waves', pattern: /\/rollout/ },
  { name: 'webhooks', description: 'Messages about zones and nodes', pattern: /\/webhooks/ },
  {
    name: 'zones',
    description: 'Zones and bundles, their contents and their history',
    pattern: /\/zones/,
  },
  { name: 'nodes', description: 'The members of the fleet', pattern: /\/(nodes|pools)/ },
  {
    name: 'edge',
    description: 'What nodes call',
    pattern: /\/(edge\/\w+|join|leave|drain|resume)$/,
  },
  { name: 'accounts', description: 'Organisations, tokens and the audit log', pattern: /\// },
];

function requestBodyOf({ body, media }: Route, schemas: Schemas): object | undefined {
  if (!body) return undefined;
  return {
    // No body counts as `{}`.
    required: !body.safeParse({}).success,
    content: media ? rawContent(media) : { 'application/json': { schema: schemas.refer(body) } },
  };
}

function operationOf(operationId: string, route: Route, schemas: Schemas): object {
  return {
    operationId,
    summary: route.summary,
    description: WHO_MAY_CALL[route.access],
    tags: [TAGS.find(({ pattern }) => pattern.test(route.path))?.name],
    security: route.access === 'anyone' ? [] : [{ bearer: [] }],
    parameters: parametersOf(route),
    requestBody: requestBodyOf(route, schemas),
    responses: responsesOf(route, schemas),
  };
}

/** The OpenAPI 3.1 description of every route in the contracts. */
export function openApiDocument(): object {
  const schemas = new Schemas();
  const paths: Record<string, object> = {};
  for (const [name, route] of Object.entries<Route>(routes)) {
    const path = route.path.replace(/:(\w+)/g, '{$1}');
    paths[path] = {
      ...paths[path],
      [route.method.toLowerCase()]: operationOf(name, route, schemas),
    };
  }
  const responses = problemResponses(schemas);

  return {
    openapi: '3.1.0',
    info: {
      title: 'Tidemark',
      description: manifest.description,
      version: manifest.version,
      license: { name: manifest.license, identifier: manifest.license },
    },
    servers: [{ url: '/' }],
    tags: TAGS.map(({ name, description }) => ({ name, description })),
    paths,
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
      parameters: CONDITIONAL_HEADERS,
      responses,
      schemas: schemas.components(),
    },
  };
}
