import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { parseSettings } from './settings.ts';
import { readSettingsFile } from './settings-file.ts';

const folder = mkdtempSync(join(tmpdir(), 'tidemark-settings-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function read(content: string | Buffer) {
  const path = join(folder, 'agent.yaml');
  writeFileSync(path, content);
  return parseSettings(await readSettingsFile(path));
}

const YAML =
  '# An\u00a0edge\u00a0\ndir: zones\nreload: |\n  one\n  two\nnsd:\n  listen: "[::]:53" # all\n';

test.each([
  ['YAML', YAML],
  ['a byte-order mark and CRLF', `\ufeff${YAML.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${YAML}`, 'utf16le')],
  ['JSON', '{"dir": "zones", "reload": "one\\ntwo\\n", "nsd": {"listen": ["[::]:53"]}}'],
])('reads %s, with paths taken from the file', async (_form, content) => {
  expect(await read(content)).toMatchObject({
    dir: join(folder, 'zones'),
    state: join(folder, 'zones.state'),
    reload: 'one\ntwo\n',
    nsd: { listen: [{ host: '::', port: 53 }] },
  });
});

test.each([
  ['dir: z\nrelaod: x', 'relaod: is not a known field'],
  ['dir: z\ndir: y', 'Map keys must be unique at line 2'],
  ['dir: z\nstate: z/state', 'dir: must hold nothing but zone files'],
  ['state: s\ncheck: x', 'check: needs dir'],
  ['dir: z\ncommand_timeout: soon', 'command_timeout: "soon" is not a duration'],
  ['state: s\nnsd: {listen: "any:53"}', 'nsd.listen[0]: "any:53" is not an address and port'],
  ['state: s\nnginx: {listen: "0.0.0.0:80", allow_origins: [lan]}', 'nginx.allow_origins[0]: must'],
  ['', 'must hold settings'],
  ['dir: z\njoin:', 'join: has no value'],
  ['state: s\nnsd:\n  listen:', 'nsd.listen: has no value'],
  ['dir: z\nstate:\u00a0s', 'line 2 (state) has a no-break space'],
  ['state: s\nnsd:\n\u00a0\u00a0listen: 127.0.0.1:53', 'line 3 (listen) has a no-break space'],
  ['state: s\u00a0\ndir: z', 'line 1 (state) has a no-break space'],
])('names the fault in %j', async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});
