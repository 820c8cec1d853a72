import { readFile } from 'node:fs/promises';
import manifest from '../../../package.json' with { type: 'json' };

const ROOT = new URL('../../../', import.meta.url);
const LISTED = /^export (?:type )?\{([^}]*)\}/gm;
const DECLARED = /^export (?:declare )?(?:class|const|function|interface|type) (\w+)/gm;
const FORWARDED = /^export \* from '(.+)\.js'/gm;

/** Types leave no trace at run time, so their names are read from the built declarations. */
async function declaredNames(file: URL): Promise<string[]> {
  const text = await readFile(file, 'utf8');
  const captured = (pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1]);
  const listed = captured(LISTED).flatMap((list) => list.match(/\w+(?=\s*(,|$))/g) ?? []);
  const forwarded = captured(FORWARDED).map((path) => declaredNames(new URL(`${path}.d.ts`, file)));
  return [...listed, ...captured(DECLARED), ...(await Promise.all(forwarded)).flat()];
}

async function valueNames(file: URL): Promise<string[]> {
  const values: Record<string, { prototype?: object }> = await import(file.href);
  return Object.entries(values).flatMap(([name, { prototype = {} }]) => {
    const members = Object.getOwnPropertyNames(prototype).filter((key) => key !== 'constructor');
    return [name, ...members.map((member) => `${name}.${member}`)];
  });
}

export async function packageFacts(): Promise<string[]> {
  const facts = Object.keys(manifest.bin).map((name) => `package installs ${name}`);
  for (const [path, files] of Object.entries(manifest.exports)) {
    const place = `package ${manifest.name}${path.slice(1)}`;
    facts.push(place);
    if (typeof files === 'string') continue;
    const declared = await declaredNames(new URL(files.types, ROOT));
    const values = await valueNames(new URL(files.default, ROOT));
    facts.push(...declared.map((name) => `${place} declares ${name}`));
    facts.push(...values.map((name) => `${place} exports ${name}`));
  }
  return facts;
}
