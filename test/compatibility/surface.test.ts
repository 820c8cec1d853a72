import { expect, test } from 'vitest';
import { breakages, readSnapshot } from './surface/compare.ts';
import { currentSources, surfaceOf } from './surface/current.ts';

test('everything in the snapshot is still offered, and no input is newly required', async () => {
  const snapshot = await readSnapshot();
  expect(snapshot).toContain('route poll is POST /v1/edge/poll');
  expect(breakages(snapshot, await surfaceOf())).toEqual([]);
});

async function breakagesAfter(alter) {
  const { api, program } = currentSources();
  const agent = program.commands.find((command) => command.name() === 'agent');
  alter({ paths: api.paths, schemas: api.components.schemas, program, agent });
  return breakages(await surfaceOf(), await surfaceOf({ api, program }));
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
])('the guard notices "%s"', async ([breakage, alter]) => {
  expect(await breakagesAfter(alter)).toContain(breakage);
});

test('the guard lets additions through, and inputs that are no longer required', async () => {
  const broken = await breakagesAfter(({ paths, schemas, program, agent }) => {
    const get = { operationId: 'getRegion', parameters: [REQUIRED_QUERY], responses: {} };
    paths['/v1/region'] = { get };
    schemas.WafLevel.enum.push('paranoid');
    schemas.Zone.properties.region = { type: 'string' };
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
