import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { routes, serviceForPath } from '@tidemark/contracts';
import { expect, test } from 'vitest';
import { DOCS, GENERATED } from './pages.ts';

const ROOT = dirname(DOCS);
const read = (path: string) => readFileSync(path, 'utf8');
const outsideCode = (path: string) => read(path).replace(/^ *```.*?^ *```$/gms, '');

const manual = readdirSync(DOCS, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.md'))
  .map((name) => join(DOCS, name));

/** The anchors that GitHub gives a page's headings. A repeated one gets -1, -2 and so on. */
function anchorsOf(page: string) {
  const slugs = [...outsideCode(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, place) => {
    const earlier = slugs.slice(0, place).filter((other) => other === slug).length;
    return earlier > 0 ? `${slug}-${earlier}` : slug;
  });
}

function linksOf(page: string) {
  return [...outsideCode(page).matchAll(/\]\(([^)\s]+)\)/g)]
    .map(([, link]) => link)
    .filter((link) => !/^[a-z]+:/.test(link))
    .map((link) => {
      const [path, anchor] = link.split('#');
      return { link, anchor, target: path ? resolve(dirname(page), path) : page };
    });
}

test.each(Object.entries(GENERATED))('%s is what `npm run docs` writes', (page, render) => {
  expect(read(join(DOCS, page))).toBe(render());
});

test('every relative link leads to a file, and to a heading if it names one', () => {
  const others = ['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md'].map((name) => join(ROOT, name));
  const broken = [...manual, ...others].flatMap((page) =>
    linksOf(page)
      .filter(
        ({ target, anchor }) =>
          !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
      )
      .map(({ link }) => `${relative(ROOT, page)}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test('every path in the repository that a page names exists', () => {
  const named = [...manual, join(ROOT, 'CONTRIBUTING.md')].flatMap((page) => [
    ...read(page).matchAll(/`((?:packages|services|infra|test)\/[\w./-]+)`/g),
  ]);
  expect(named.map(([, path]) => path).filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});

test('the index lists every page', () => {
  const index = join(DOCS, 'README.md');
  const listed = [index, ...linksOf(index).map(({ target }) => target)];
  expect(manual.filter((page) => !listed.includes(page))).toEqual([]);
});

test('the routing table sends every route to its service', () => {
  const page = read(join(DOCS, 'operating/control-plane.md'));
  const prefixes = [...page.matchAll(/^\| (`\/.*?) +\| ([\w-]+) +\|/gm)].flatMap(
    ([, cell, service]) =>
      [...cell.matchAll(/`(.+?)`/g)].map(([, prefix]) => ({
        pattern: new RegExp(`^${prefix.replaceAll('*', '[^/]+')}`),
        service,
      })),
  );
  const paths = Object.values(routes).map(({ path }) => path);
  for (const path of paths) {
    expect(prefixes.find(({ pattern }) => pattern.test(path))?.service, path).toBe(
      serviceForPath(path),
    );
  }
  expect(prefixes.filter(({ pattern }) => !paths.some((path) => pattern.test(path)))).toEqual([]);
});
