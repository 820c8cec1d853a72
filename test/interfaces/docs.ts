import { cp, mkdir, mkdtemp, readFile, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ROOT } from './programs.ts';

/** The first code block under a heading of a page in docs/. */
export async function docsExample(page: string, heading: string) {
  const text = await readFile(join(ROOT, 'docs', page), 'utf8');
  const section = text.split('\n## ').find((part) => part.startsWith(`${heading}\n`));
  const example = /^```\w+\n(.*?)^```$/ms.exec(section ?? '')?.[1];
  if (!example) throw new Error(`docs/${page} has no example under "${heading}".`);
  return example;
}

/** A project outside the checkout that has the package, its declared dependencies and no more. */
export async function createConsumerProject() {
  const dir = await mkdtemp(join(tmpdir(), 'tidemark-consumer-'));
  const modules = join(dir, 'node_modules');
  const manifest = JSON.parse(await readFile(join(ROOT, 'package.json'), 'utf8'));
  for (const name of ['package.json', ...manifest.files]) {
    await cp(join(ROOT, name), join(modules, 'tidemark', name), { recursive: true });
  }
  async function link(target: string, name: string) {
    await mkdir(dirname(join(modules, name)), { recursive: true });
    await symlink(target, join(modules, name));
  }
  for (const name of [...Object.keys(manifest.dependencies), '@types/node']) {
    await link(join(ROOT, 'node_modules', name), name);
  }
  await link(join(modules, 'tidemark', manifest.bin.tidemark), '.bin/tidemark');
  await writeFile(join(dir, 'package.json'), '{"type": "module"}');
  return dir;
}
