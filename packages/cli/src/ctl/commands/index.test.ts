import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { declareCtl } from './index.ts';

const descendants = (command) =>
  command.commands.flatMap((child) => [child, ...descendants(child)]);

it('gives every command an example in its help', () => {
  const program = new Command('tidemark');
  declareCtl(program);
  expect(descendants(program).length).toBeGreaterThan(30);

  for (const command of descendants(program)) {
    let help = '';
    command.configureOutput({
      writeOut: (text) => {
        help += text;
      },
    });
    command.outputHelp();
    expect(help).toMatch(new RegExp(`Examples?:\n  tidemark .*${command.name()}`));
  }
});

it('loads no library but the argument parser before a command runs', async () => {
  const { metafile } = await build({
    entryPoints: [fileURLToPath(new URL('../../main.ts', import.meta.url))],
    ...{ bundle: true, write: false, metafile: true, packages: 'external', platform: 'node' },
    format: 'esm',
  });
  const [entry] = Object.values(metafile.outputs).map((output) => output.entryPoint);
  const loaded = new Set([entry]);
  for (const file of loaded) {
    const imports = metafile.inputs[file]?.imports ?? [];
    for (const { kind, path } of imports) if (kind === 'import-statement') loaded.add(path);
  }
  const libraries = [...loaded].filter((path) => !metafile.inputs[path] && !/^node:/.test(path));
  expect(libraries).toEqual(['commander']);
});
