import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { docsExample } from '../interfaces/docs.ts';
import { AWS_PROVIDER_VERSION, CONDA_PREFIX } from '../support/conda.ts';
import { useRoute53Fleet } from './route53-scene.ts';

const { stack, startScene } = useRoute53Fleet();

const LONG = 'k'.repeat(255);
const PROVIDER = `${CONDA_PREFIX}/plugins/*/hashicorp/aws/${AWS_PROVIDER_VERSION}/*`;
const TOFU = 'exec tofu';

function record(id: string, name: string, type: string, values: string[]) {
  return `resource "aws_route53_record" "${id}" {
    zone_id = aws_route53_zone.main.zone_id
    name    = "${name}"
    type    = "${type}"
    ttl     = 300
    records = ${JSON.stringify(values)}
  }\n`;
}

// The provider sleeps at least 15 s before it first asks about a change.
test('OpenTofu creates, plans no change, updates past a frozen edge, imports and destroys', {
  timeout: 600_000,
}, async () => {
  const { zone, folder, run, ask, ...scene } = await startScene('eu');
  const documented = (await docsExample('zones/route53.md', 'Terraform and OpenTofu')).replaceAll(
    'example.com',
    zone,
  );
  const records = [
    record('wildcard', '*', 'A', ['192.0.2.9', '192.0.2.8']),
    record('dkim', 'mail._domainkey', 'TXT', [`${LONG}""end`, 'v=spf1 -all']),
    record('mx', '', 'MX', ['20 b.example.net', '10 A.example.net.']),
    record('ipv6', 'www', 'AAAA', ['2001:0DB8:0000::1']),
    record('alias', 'status', 'CNAME', ['pages.example.net']),
  ].join('');
  const configure = (text: string) => writeFileSync(join(folder, 'main.tf'), text + records);
  configure(documented);
  // So that it needs no registry.
  const provider = (await run(`echo ${PROVIDER}`)).trim();
  writeFileSync(
    join(folder, '.tofurc'),
    `provider_installation {\n dev_overrides { "hashicorp/aws" = "${provider}" }\n}`,
  );
  const plan = () => scene.start(`${TOFU} plan -detailed-exitcode -no-color`).finished;
  const everywhere = (answer: unknown) => [answer, answer];

  await run(`${TOFU} apply -auto-approve`);
  expect(await ask(`any.${zone}`, 'A')).toEqual(everywhere(['192.0.2.8', '192.0.2.9']));
  expect(await ask(`mail._domainkey.${zone}`, 'TXT')).toEqual(
    everywhere([[LONG, 'end'], ['v=spf1 -all']]),
  );
  expect(await ask(zone, 'MX')).toMatchObject(
    everywhere([{ exchange: 'a.example.net' }, { exchange: 'b.example.net' }]),
  );
  expect(await ask(`www.${zone}`, 'AAAA')).toEqual(everywhere(['2001:db8::1']));
  expect(await ask(`status.${zone}`, 'CNAME')).toEqual(everywhere(['pages.example.net']));
  expect(await plan()).toMatchObject({ code: 0 });

  const moved = documented.replace('192.0.2.1', '192.0.2.2');
  configure(
    moved.replace(
      'delegation_set_id',
      'comment = "<new>"\ntags = { team = "web" }\ndelegation_set_id',
    ),
  );
  await scene.runPastFrozenEdge(`${TOFU} apply -auto-approve`, {}, async () => {
    expect(await ask(`www.${zone}`, 'A')).toEqual([['192.0.2.2'], ['192.0.2.1']]);
  });
  expect(await ask(`www.${zone}`, 'A')).toEqual(everywhere(['192.0.2.2']));

  const { Id } = (await scene.aws.listHostedZones()).HostedZones[0];
  const zoneId = Id.split('/').at(-1);
  await run(
    'tofu state rm aws_route53_zone.main aws_route53_record.wildcard aws_route53_record.dkim',
  );
  writeFileSync(
    join(folder, 'imports.tf'),
    Object.entries({
      'aws_route53_zone.main': zoneId,
      'aws_route53_record.dkim': `${zoneId}_mail._domainkey_TXT`,
      'aws_route53_record.wildcard': `${zoneId}_*_A`,
    })
      .map(([to, id]) => `import {\n to = ${to}\n id = "${id}"\n}\n`)
      .join(''),
  );
  expect(await run(`${TOFU} apply -auto-approve -no-color`)).toContain(
    '3 imported, 0 added, 0 changed, 0 destroyed',
  );

  const params = { org: stack().org, zone, name: 'status', type: 'CNAME' };
  await stack().client.call('putRecordSet', { params, body: { content: ['else.example.net'] } });
  expect(await plan()).toMatchObject({
    code: 2,
    stdout: expect.stringContaining('0 to add, 1 to change'),
  });

  await run(`${TOFU} destroy -auto-approve`);
  expect(await ask(zone, 'SOA')).toEqual(everywhere('EREFUSED'));
});
