import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

test('the compose recipe makes a secret key, and one under x-environment wins', () => {
  expect(read('docs/operating/control-plane.md')).toMatch(
    /^TIDEMARK_SECRET_KEY=\$\(openssl rand -hex 32\)$/m,
  );
  const compose = read('infra/compose.yaml');
  const keyIn = (text: string, service: string) =>
    parse(text, { merge: true }).services[service].environment.TIDEMARK_SECRET_KEY;
  expect(keyIn(compose, 'config')).toMatch(/^\$\{TIDEMARK_SECRET_KEY/);
  expect(keyIn(compose, 'poll-gateway')).toBeUndefined();

  const edited = compose.replace('&environment\n', '&environment\n  TIDEMARK_SECRET_KEY: own\n');
  expect(keyIn(edited, 'config')).toBe('own');
});

test('compose publishes DNS updates only when asked, from a replica of config', () => {
  const { config, 'dns-updates': updates } = parse(read('infra/compose.yaml'), {
    merge: true,
  }).services;
  expect(updates).toMatchObject({
    profiles: ['dns-updates'],
    deploy: { replicas: 1 },
    command: config.command,
  });
  expect(updates.environment).toEqual({
    ...config.environment,
    TIDEMARK_DNS_LISTEN: '0.0.0.0:5353',
  });
  expect(updates.ports.map((port) => port.split(':').at(-1))).toEqual(['5353/tcp', '5353/udp']);
});

test("the agent's unit closes its state folder to other users", () => {
  const [, mode] = /^StateDirectoryMode=(\d+)$/m.exec(read('infra/systemd/tidemark-agent.service'));
  expect(Number.parseInt(mode, 8) & 0o067).toBe(0);
});
