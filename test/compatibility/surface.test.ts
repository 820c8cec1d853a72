import { expect, test } from 'vitest';
import { breakages, readSnapshot } from './surface/compare.ts';
import { currentSources, surfaceOf } from './surface/current.ts';
import { schemaFacts } from './surface/schemas.ts';

test('everything in the snapshot is still offered, and nothing new breaks its users', async () => {
  const snapshot = await readSnapshot();
  expect(snapshot).toContain('route poll is POST /v1/edge/poll');
  expect(breakages(snapshot, await surfaceOf())).toEqual([]);
});

async function breakagesAfter(alter) {
  const { api, events, program } = currentSources();
  const agent = program.commands.find((command) => command.name() === 'agent');
  alter({ paths: api.paths, schemas: api.components.schemas, events, program, agent });
  return breakages(await surfaceOf(), await surfaceOf({ api, events, program }));
}

const REQUIRED_QUERY = { name: 'region', in: 'query', required: true, schema: { type: 'string' } };

test.for([
  ['removed: route getFleet', ({ paths }) => delete paths['/v1/fleet']],
  ['removed: output Zone.name is string', ({ schemas }) => delete schemas.Zone.properties.name],
  ['removed: input WafLevel can be "off"', ({ schemas }) => schemas.WafLevel.enum.shift()],
  ['removed: output Org.id is always present', ({ schemas }) => schemas.Org.required.shift()],
  [
    'removed: output Org.name is string',
    ({ schemas }) => Object.assign(schemas.Org.properties.name, { type: ['string', 'null'] }),
  ],
  ['removed: command tidemark agent --config <value>', ({ agent }) => agent.options.shift()],
  [
    'newly required: input CreateNode requires pool',
    ({ schemas }) => schemas.CreateNode.required.push('pool'),
  ],
  [
    'newly required: route getFleet requires query region',
    ({ paths }) => paths['/v1/fleet'].get.parameters.push(REQUIRED_QUERY),
  ],
  [
    'newly required: command tidemark agent requires --region',
    ({ agent }) => agent.requiredOption('--region <name>'),
  ],
  [
    'newly required: command tidemark agent requires argument 1',
    ({ agent }) => agent.argument('<region>'),
  ],
  [
    'new value: output WaitOutcome can be "undone"',
    ({ schemas }) => schemas.WaitOutcome.enum.push('undone'),
  ],
  [
    'new value: output Identity.role can be "auditor"',
    ({ schemas }) => schemas.Identity.properties.role.enum.push('auditor'),
  ],
  // It is an input too, but zones carry it back.
  [
    'new value: output WafLevel can be "paranoid"',
    ({ schemas }) => schemas.WafLevel.enum.push('paranoid'),
  ],
  [
    'new value: event node.event can be "cloned"',
    ({ events }) => events.node.properties.event.enum.push('cloned'),
  ],
])('the guard notices "%s"', async ([breakage, alter]) => {
  expect(await breakagesAfter(alter)).toContain(breakage);
});

test('the guard notices a new member of a union in an answer, but not in an input', () => {
  function factsOf(direction, kinds: string[]) {
    const oneOf = kinds.map((kind) => ({ type: 'object', properties: { kind: { const: kind } } }));
    return new Set<string>(schemaFacts('Step', { oneOf }, direction));
  }
  const breakagesIn = (direction) =>
    breakages(factsOf(direction, ['wait']), factsOf(direction, ['wait', 'probe']));
  expect(breakagesIn('output')).toEqual(['new value: Step can be (kind=probe)']);
  expect(breakagesIn('input')).toEqual([]);
});

test('the guard lets an enum grow if it is only an input', async () => {
  const broken = await breakagesAfter(({ paths, schemas }) => {
    schemas.CreateOrgToken.properties.role.enum.push('auditor');
    const { parameters } = paths['/v1/orgs/{org}/zones/{zone}/propagation'].get;
    parameters.find(({ name }) => name === 'until').schema.enum.push('verified');
  });
  expect(broken).toEqual([]);
});

test('the guard lets additions through, and inputs that are no longer required', async () => {
  const broken = await breakagesAfter(({ paths, schemas, program, agent }) => {
    const get = { operationId: 'getRegion', parameters: [REQUIRED_QUERY], responses: {} };
    paths['/v1/region'] = { get };
    schemas.Zone.properties.region = { type: 'string', enum: ['eu', 'us'] };
    schemas.Zone.required.push('region');
    schemas.CreateNode.properties.site = {
      type: 'object',
      properties: { city: { type: 'string' } },
      required: ['city'],
    };
    schemas.CreateNode.required = [];
    agent.option('--region <name>');
    program.command('regions <name>');
  });
  expect(broken).toEqual([]);
});
