import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { environmentFor, findPrograms } from '@tidemark/embedded';
import { expect, onTestFinished, test } from 'vitest';
import { addZone } from '../support/scene.ts';
import { startStack } from '../support/stack.ts';

test('the curl and jq node of the docs converges, drops what it should not have, and obeys 410', async () => {
  const stack = await startStack();
  onTestFinished(stack.stop);
  const page = await readFile(new URL('../../docs/api/node-protocol.md', import.meta.url), 'utf8');
  const [, script] = /```bash\n(.*?)```/s.exec(page);
  const dir = join(stack.dir, 'zones');
  await mkdir(dir);
  await writeFile(join(dir, 'left-over.json'), '{}');
  const zoneFiles = async () =>
    (await readdir(dir)).filter((name) => name.endsWith('.json')).sort();

  const { token } = await stack.operator.call('createNode', { body: { name: 'shell' } });
  const kept = await addZone(stack, 'kept.test', ['default']);
  const dropped = await addZone(stack, 'dropped.test', ['default']);
  const { curl, jq } = await findPrograms(['curl', 'jq']);
  const env = {
    ...process.env,
    ...environmentFor(curl, jq),
    TIDEMARK_URL: stack.url,
    TIDEMARK_TOKEN: token,
  };
  env.PATH = [join(curl.path, '..'), join(jq.path, '..'), env.PATH].join(':');
  const node = spawn('bash', ['-c', script, 'node.sh', dir], { env, stdio: 'inherit' });
  onTestFinished(() => void node.kill());
  const exited = once(node, 'exit');

  expect((await dropped.propagation('wait=60')).propagated).toBe(true);
  expect(await zoneFiles()).toEqual([`${kept.id}.json`, `${dropped.id}.json`].sort());
  await kept.change('hello');
  await dropped.delete();
  expect((await dropped.propagation('wait=60')).propagated).toBe(true);
  expect(await zoneFiles()).toEqual([`${kept.id}.json`]);
  expect(await readFile(join(dir, `${kept.id}.json`), 'utf8')).toContain('hello');

  await stack.operator.call('revokeNode', { params: { node: 'shell' } });
  expect(await exited).toEqual([0, null]);
  expect(await zoneFiles()).toEqual([]);
});
