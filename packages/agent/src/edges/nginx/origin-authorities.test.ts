import { appendFileSync, chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { givenAuthorities, requireReadable, systemAuthorities } from './origin-authorities.ts';

const pem = (body: string) => `-----BEGIN CERTIFICATE-----\n${body}\n-----END CERTIFICATE-----\n`;

function systemWith(version = '1.22.1') {
  const folder = mkdtempSync(join(tmpdir(), 'tidemark-authorities-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [file, hashed, path] = ['ca-certificates.crt', '0123abcd.0', 'nginx'].map((name) =>
    join(folder, name),
  );
  writeFileSync(file, pem('AAAA'));
  writeFileSync(hashed, pem('AA\nAA'));
  chmodSync(hashed, 0o644);
  writeFileSync(path, `#!/bin/sh\necho 'nginx version: nginx/${version}' >&2`, { mode: 0o755 });
  return { folder, file, hashed, find: () => systemAuthorities({ path, env: {} }, folder) };
}

test("the system's folder stands in for its bundle only while both trust the same", () => {
  const { folder, file, find } = systemWith();
  expect(find()).toMatchObject({ folder });
  appendFileSync(file, pem('BBBB'));
  expect(find()).toEqual({ file });
  writeFileSync(file, pem('AAAA'));
  writeFileSync(join(folder, 'ffffffff.0'), pem('BBBB'));
  expect(find()).toEqual({ file });
});

test('an nginx that cannot take a folder gets the bundle', () => {
  const { file, find } = systemWith('1.18.0');
  expect(find()).toEqual({ file });
});

test.runIf(process.getuid() === 0)('a folder that the workers cannot read is refused', async () => {
  const { folder, hashed } = systemWith();
  const check = () => requireReadable(givenAuthorities(folder), 'nobody');
  await expect(check()).rejects.toThrow('let everyone read');
  chmodSync(folder, 0o755);
  await check();
  chmodSync(hashed, 0o600);
  await expect(check()).rejects.toThrow('let everyone read');
});
